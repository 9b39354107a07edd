// What CPython cannot tell us: the host, objects and bounds. The rest is in cpython_test.cpp.

#include "grader/steps/evaluator.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <functional>
#include <nlohmann/json.hpp>

#include "grader/steps/matching.hpp"

namespace grader::steps {
namespace {

using Method = std::function<Value(Values)>;

Method giving(const Value& result) {
  return [result](const Values& /*args*/) { return result; };
}

/// Like an object in another process, it hands out copies of its attributes.
struct Box : Object {
  std::map<std::string, Method> methods;
  std::map<std::string, Value> attributes;

  std::string class_name() const override { return "Box"; }
  bool is_instance(const std::string& name) const override { return name == "Box"; }
  bool has_method(const std::string& name) const override { return methods.contains(name); }
  Value call_method(const std::string& name, Values args) override {
    return methods.at(name)(std::move(args));
  }
  Value get_attribute(const std::string& name) override { return deep_copy(attributes.at(name)); }
  void set_attribute(const std::string& name, Value value) override { attributes[name] = value; }
};

std::string builtin(std::string_view name, std::string_view args) {
  return fmt::format(R"(["call", ["builtin", "{}"], [{}], {{}}])", name, args);
}

std::string compare(std::string_view left, std::string_view op, std::string_view right) {
  return fmt::format(R"(["compare", {}, [["{}", {}]]])", left, op, right);
}

const std::string a = R"(["name", "a"])";
const std::string b = R"(["name", "b"])";
const std::string one = R"(["value", 1])";
const std::string f_of_a = R"(["call", ["student", "ex", "f"], [["name", "a"]], {}])";

struct Evaluation : testing::Test, Host {
  Value call(const Callee& /*callee*/, Values args) override { return f(std::move(args)); }

  std::string run(const std::string& statements) {
    evaluator.run(parse_code(nlohmann::json::parse("[" + statements + "]")));
    return evaluator.transcript().text();
  }
  std::string show(const std::string& expression) { return run(R"(["show", )" + expression + "]"); }

  std::shared_ptr<Box> box(const std::string& variable,
                           std::map<std::string, Method> methods = {}) {
    auto made = std::make_shared<Box>();
    made->methods = std::move(methods);
    evaluator.variables()[variable] = made;
    return made;
  }

  Method f;
  Evaluator evaluator{*this, {.absolute = 1e-9}, 1'000'000};
};

TEST_F(Evaluation, TheHostChangesArgumentsAndPrintsInOrder) {
  f = [&](const Values& args) {
    evaluator.transcript().append("inside\n");
    return assign_in_place(args[0], make_list({2}));
  };
  run(R"(["assign", [["name", "a"], ["name", "b"]], ["value", [1]]])");
  EXPECT_EQ(run(fmt::format(R"(["show", {0}], ["show", {1}], ["show", {0}])", b, f_of_a)),
            "[1]\ninside\nTrue\n[2]\n");
  EXPECT_EQ(repr(*evaluator.transcript().pieces().front().value), "[1]");
}

TEST_F(Evaluation, ACrashPassesThroughAndLeavesWhatWasPrinted) {
  struct Crash {};
  f = [](const Values& args) { return equal(args[0], 3) ? throw Crash() : args[0]; };
  EXPECT_THROW(run(fmt::format(R"(["for", {}, ["value", [1, 2, 3]], [["show", {}]]])", a, f_of_a)),
               Crash);
  EXPECT_EQ(evaluator.transcript().text(), "1\n2\n");
  EXPECT_EQ(show(a), "3\n");
}

TEST_F(Evaluation, RunningCodeDoesNotChangeIt) {
  const Code code = parse_code(R"([["show", ["method", ["value", [1, 2]], "pop", [], {}]]])"_json);
  evaluator.run(code);
  evaluator.run(code);
  EXPECT_EQ(evaluator.transcript().text(), "2\n");
}

TEST_F(Evaluation, ASoleComparisonKeepsItsSides) {
  evaluator.variables() = {{"a", make_list({0.1 + 0.2})}, {"b", make_list({0.3})}};
  EXPECT_EQ(show(compare(a, "==", b)), "True\n");
  EXPECT_EQ(show(compare(a, "!=", b)), "False\n");
  const Comparison sides = evaluator.transcript().comparison.value();
  run(R"(["augment", ["name", "b"], "*", ["value", 2]])");
  EXPECT_FALSE(evaluator.transcript().comparison);
  EXPECT_EQ(fmt::format("{} {} {}", repr(sides.left), symbol(sides.op), repr(sides.right)),
            "[0.30000000000000004] != [0.3]");
}

TEST_F(Evaluation, AnObjectWithoutSpecialMethodsIsOnlyItself) {
  box("a");
  box("b");
  EXPECT_EQ(show(compare(a, "==", a)) + show(compare(a, "==", b)), "True\nFalse\n");
  EXPECT_EQ(show(builtin("bool", a)) + show(a), "True\n<Box object>\n");
  EXPECT_EQ(show(builtin("isinstance", a + R"(, ["student", "ex", "Box"])")), "True\n");
  for (const std::string& unfit : {compare(a, "<", b), compare(one, "in", a), builtin("len", a),
                                   fmt::format(R"(["method", {}, "m", [], {{}}])", a)}) {
    EXPECT_THROW(show(unfit), Raised) << unfit;
  }
}

TEST_F(Evaluation, ObjectsFallBackAsInPython) {
  box("a", {{"__repr__", giving("Box(0.5)")},
            {"__iter__", giving(make_list({1}))},
            {"__len__", giving(0)},
            {"__eq__", giving(true)},
            {"__gt__", giving(true)}});
  box("b");
  EXPECT_EQ(show(builtin("print", a)), "Box(0.5)\n");
  EXPECT_TRUE(matches(evaluator.transcript(), "Box(0.50001)\n", {}, {.absolute = 0.001}));
  EXPECT_FALSE(matches(evaluator.transcript(), "Box(0.50)\n"));
  for (const std::string& holds :
       {compare(one, "in", a), compare(b, "==", a), compare(b, "<", a),
        compare(R"(["set", [["name", "a"]]])", "==", R"(["set", [["name", "b"]]])")}) {
    EXPECT_EQ(show(holds), "True\n") << holds;
  }
  for (const std::string& fails :
       {compare(a, "!=", b), compare(a, "==", R"(["value", null])"), builtin("bool", a)}) {
    EXPECT_EQ(show(fails), "False\n") << fails;
  }
}

TEST_F(Evaluation, OperatorsReachSpecialMethods) {
  std::string calls;
  const auto object = box("a");
  for (const char* name : {"__getitem__", "__setitem__", "__add__", "__neg__", "__call__"}) {
    object->methods[name] = [&, name](const Values& args) {
      calls += name + repr(make_list(args));
      return 5;
    };
  }
  run(fmt::format(
      R"(["augment", ["index", {0}, {1}], "+", {1}], ["show", ["binary", "+", {0}, {1}]],
                     ["show", ["unary", "-", {0}]], ["show", ["call", {0}, [{1}], {{}}]])",
      a, one));
  EXPECT_EQ(calls, "__getitem__[1]__setitem__[1, 6]__add__[1]__neg__[]__call__[1]");
}

TEST_F(Evaluation, AChangeWithinAnAttributeIsWrittenBack) {
  const auto object = box("a");
  object->attributes["rows"] = make_list({make_list({0})});
  const std::string row = R"(["index", ["attr", ["name", "a"], "rows"], ["value", 0]])";
  show(fmt::format(R"(["method", {}, "append", [["value", 2]], {{}}])", row));
  run(fmt::format(R"(["assign", [["index", {}, ["value", 0]]], {}])", row, one));
  EXPECT_EQ(repr(object->attributes["rows"]), "[[1, 2]]");
}

TEST_F(Evaluation, KnowsWhichIteratorsAreEndless) {
  const auto endless = [&](const std::string& expression) {
    run(fmt::format(R"(["assign", [{}], {}])", a, expression));
    return evaluator.variables()["a"].as<IteratorPtr>()->endless();
  };
  const std::string count = builtin("count", "");
  EXPECT_TRUE(endless(builtin("enumerate", count)));
  EXPECT_TRUE(
      endless(fmt::format(R"(["comprehension", "generator", {0}, [[{0}, {1}, []]]])", b, count)));
  EXPECT_FALSE(endless(builtin("islice", count + ", " + one)));
  EXPECT_FALSE(endless(builtin("zip", count + R"(, ["value", "ab"])")));
}

TEST_F(Evaluation, WorkIsBounded) {
  const std::string count = builtin("count", "");
  const std::string huge = R"(["value", 18446744073709551615])";
  for (const std::string& endless :
       {builtin("list", count), builtin("sum", builtin("range", huge)),
        compare(R"(["value", -1])", "in", count),
        R"(["binary", "*", ["value", "a"], )" + huge + "]",
        R"(["binary", "*", ["value", [0]], )" + huge + "]",
        R"(["binary", "**", ["value", 2], )" + huge + "]",
        std::string(R"(["binary", "%", ["value", "%99999999999d"], ["value", 1]])")}) {
    EXPECT_THROW(show(endless), Exhausted) << endless;
  }
  EXPECT_THROW(run(fmt::format(R"(["for", {}, {}, []])", a, count)), Exhausted);
  EXPECT_EQ(show(one), "1\n") << "each step has its own fuel";
}

TEST_F(Evaluation, NestingIsBounded) {
  const Value loop = make_list();
  loop.as<List>()->push_back(loop);
  evaluator.variables()["a"] = loop;
  EXPECT_THROW(show(a), Exhausted);
  loop.as<List>()->clear();

  Value doubling = 0;
  for (int level = 0; level < 100; ++level) {
    doubling = make_list({doubling, doubling});
  }
  evaluator.variables()["a"] = doubling;
  EXPECT_THROW(show(a), Exhausted);

  for (int level = 0; level < 200'000; ++level) {
    doubling = make_list({doubling});  // And its destruction must not overflow the stack.
  }
  EXPECT_THROW(repr(doubling), Exhausted);
}

}  // namespace
}  // namespace grader::steps
