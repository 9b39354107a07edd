grader_layer(results
  SOURCES changes.cpp class_results.cpp explanation.cpp folder.cpp lookup.cpp marking.cpp
          outputs.cpp overrides.cpp overview.cpp regrade.cpp replay.cpp run_store.cpp stored.cpp
          table.cpp versions.cpp
          merge.cpp publishing.cpp shard.cpp shard_set.cpp
          earlier_work.cpp override_log.cpp recovery.cpp
  USES intake judge report scoring sheets util
  LIBRARIES nlohmann_json::nlohmann_json)
grader_tests(results SOURCES marking_test.cpp stored_test.cpp)
