#include "grader/checks/calls/remote.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/checks/calls/signatures.hpp"
#include "grader/feedback/catalogue.hpp"
#include "grader/steps/budget.hpp"
#include "grader/syntax/cpp/spelling.hpp"
#include "grader/util/unicode.hpp"

namespace grader {

using nlohmann::json;
using steps::Value;
using steps::Values;

namespace {

/// The most items that one request may pull from endless inputs before it counts as never ending.
constexpr std::size_t max_endless_pulls = 10'000;

void note_entry(Evidence& evidence, std::uint64_t address, const TracePlan& plan) {
  for (const auto& [name, addresses] : plan.called) {
    if (addresses.contains(address)) {
      evidence.called.insert(name);
    }
  }
  for (const auto& [name, addresses] : plan.forbidden) {
    if (addresses.contains(address)) {
      evidence.note(evidence.forbidden[name]);
    }
  }
}

bool is_among(const Value& result, const Values& arguments) {
  const auto* object = result.get_if<steps::ObjectPtr>();
  return object != nullptr && std::ranges::any_of(arguments, [&](const Value& argument) {
           return argument.is<steps::ObjectPtr>() && argument.as<steps::ObjectPtr>() == *object;
         });
}

}  // namespace

class Remote::RemoteObject : public steps::Object,
                             public std::enable_shared_from_this<RemoteObject> {
 public:
  RemoteObject(Remote& remote, std::uint64_t handle, std::string name)
      : remote_(remote), handle_(handle), name_(std::move(name)) {}

  json handle_in(const Remote& remote) const {
    if (&remote != &remote_) {
      throw steps::Raised("TypeError", "an object cannot pass from one exercise to another");
    }
    return {{"object", handle_}};
  }

  std::string class_name() const override { return name_; }

  bool is_instance(const std::string& other) const override {
    if (other == name_ || !remote_.exercise().declares(other)) {
      return other == name_;
    }
    const auto reply = remote_.exchange({{"call", other + ".__instancecheck__"},
                                         {"signature", 0},
                                         {"args", json::array({handle_in(remote_)})}},
                                        {});
    return reply && steps::equal(reply->answer.result, true);
  }

  bool has_method(const std::string& name) const override {
    const auto found = remote_.exercise().signatures(name_ + "." + name);
    return !found.empty() && found.front()->kind == Declaration::Kind::method;
  }

  Value call_method(const std::string& name, Values args) override {
    return write_back(remote_.call(name_ + "." + name, args, steps::ObjectPtr(shared_from_this())),
                      args);
  }

  Value get_attribute(const std::string& name) override { return call_method(name, {}); }

  void set_attribute(const std::string& name, Value value) override {
    call_method(name + "=", {std::move(value)});
  }

 private:
  Remote& remote_;
  std::uint64_t handle_;
  std::string name_;
};

class Remote::RemoteIterator : public steps::Iterator {
 public:
  RemoteIterator(Remote& remote, std::uint64_t handle, bool is_own)
      : remote_(remote), handle_(handle), subject_{.is_own = is_own} {}

  std::optional<Value> next() override {
    if (std::exchange(finished_, true)) {  // An iterator that throws is finished too.
      return std::nullopt;
    }
    const auto reply = remote_.exchange({{"next", handle_}}, subject_);
    finished_ = !reply;
    subject_.is_resumed = true;
    return reply ? std::optional(reply->answer.result) : std::nullopt;
  }

 private:
  Remote& remote_;
  std::uint64_t handle_;
  Subject subject_;
  bool finished_ = false;
};

Remote::Remote(const CallServer& program, const RunEnvironment& run_environment,
               const sandbox::Limits& limits, Observer observer)
    : program_(program),
      run_environment_(run_environment),
      observer_(std::move(observer)),
      connection_(program, run_environment, limits) {}

void Remote::begin_step(const sandbox::Limits& limits) {
  connection_.begin_step(limits);
  read_input_ = false;
}

Answer Remote::call(const std::string& name, Values arguments, std::optional<Value> self) {
  const bool is_setter = name.ends_with('=');
  const auto signatures = exercise().signatures(name.substr(0, name.find('=')));
  if (signatures.empty()) {
    throw Misfit("AttributeError", name + " is not declared in the assignment's interface");
  }
  const Declaration setter{.parameters = {{.type = signatures.front()->result}}};
  const auto chosen = choose_signature(is_setter ? std::vector{&setter} : signatures, arguments);
  if (!chosen) {
    throw Misfit("TypeError", name + " is not declared for the arguments " +
                                  abbreviate(steps::repr(steps::make_tuple(arguments)), 200));
  }
  const Declaration& declared = *signatures[*chosen];
  const Part& part = observer_.part;
  const Subject subject{.declared = &declared,
                        .argument_count = arguments.size(),
                        .has_self = self.has_value(),
                        .is_own = !declared.given && part.exercise == exercise().name &&
                                  (part.covers.empty() || part.owns(declared.subject()))};

  Evidence& evidence = observer_.evidence;
  json args = self ? json::array({encode(*self)}) : json::array();
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const bool is_iterator = !is_setter && declared.parameters[i].type.kind == Type::Kind::iterator;
    args.push_back(encode(is_iterator ? steps::iterate(arguments[i]) : arguments[i]));
    evidence.was_given_iterator |= subject.is_own && is_iterator;
    evidence.was_given_object |= subject.is_own && arguments[i].is<steps::ObjectPtr>();
  }
  json request = {{"call", name}, {"signature", *chosen}, {"args", args}};
  for (std::size_t i = 0; i < declared.parameters.size(); ++i) {
    const Parameter& parameter = declared.parameters[i];
    if (parameter.inout && parameter.type.kind == Type::Kind::list &&
        parameter.type.involves(Type::Kind::object)) {
      request["report"].push_back(i + (self ? 1U : 0U));
    }
  }
  std::optional<reply::Returned> reply;
  try {
    reply = exchange(request, subject);
  } catch (CppException& thrown) {
    accept_changes(thrown.changed, subject);
    write_back({.changed = thrown.changed}, arguments);
    throw;
  }
  if (!reply) {
    throw Connection::confusion("\"done\" in answer to a call");
  }

  Answer& answer = reply->answer;
  accept_changes(answer.changed, subject);
  observer_.references = references_in(answer, declared);
  evidence.returned_iterator |= subject.is_own && answer.result.is<steps::IteratorPtr>();
  if (subject.is_own && (reply->aliases_argument || is_among(answer.result, arguments))) {
    evidence.note(evidence.returned_argument);
  }
  if (subject.is_own && !is_setter && declared.kind != Declaration::Kind::constructor) {
    note_result(evidence, answer.result, declared);
  }
  has_given_data_ |= !answer.changed.empty() || (declared.result.kind != Type::Kind::none &&
                                                 declared.kind != Declaration::Kind::constructor);
  answer.result = as_declared(answer.result, declared.result);
  return std::move(answer);
}

void Remote::accept_changes(std::vector<Answer::Change>& changed, const Subject& subject) const {
  for (auto& change : changed) {
    change.position -= subject.has_self ? 1U : 0U;
    if (change.position >= subject.argument_count) {
      throw Connection::confusion("a change to an argument that it was not given");
    }
  }
  if (subject.is_own) {
    observer_.evidence.note_arguments(!changed.empty());
  }
}

void Remote::destroy_objects(const char* order) {
  const Part& part = observer_.part;
  const auto is_own = [&](const auto& entry) {
    return part.covers.empty() || part.owns(entry.second->class_name());
  };
  if ((program_.origin != CodeOrigin::built && !program_.finds_leaks) ||
      part.exercise != exercise().name || std::ranges::none_of(objects_, is_own)) {
    return;
  }
  json request = {{"destroy", order}};
  if (program_.finds_leaks && !std::ranges::all_of(objects_, is_own)) {
    for (const auto& entry : objects_) {
      if (is_own(entry)) {
        request["own_objects"].push_back(entry.first);
      }
    }
  }
  exchange(request, {.is_own = program_.finds_leaks});
}

void Remote::search_for_leaks() {
  if (program_.finds_leaks) {
    exchange({{"idle", true}}, {});
  }
}

std::string Remote::take_printed() {
  std::string printed = connection_.process().take_out();
  observer_.transcript.append(printed);
  return printed;
}

std::optional<reply::Returned> Remote::exchange(const json& request, const Subject& subject) {
  const steps::Frame frame;  // Bounds the depth, since the student's pulls can nest requests.
  const std::size_t outer_pulls = std::exchange(endless_pulls_, 0);
  observer_.evidence.was_resumed |= subject.is_own && subject.is_resumed;
  if (program_.finds_leaks) {
    json marked = request;
    marked["own"] = subject.is_own;
    connection_.send(marked);
  } else {
    connection_.send(request);
  }
  std::string printed;
  while (true) {
    Reply reply = connection_.receive(
        [&](const json& handle) { return decode_handle(handle, subject.is_own); });
    if (const auto* event = std::get_if<reply::Event>(&reply)) {
      note_event(*event, subject);
      continue;
    }
    printed += take_printed();
    if (const auto* pull = std::get_if<reply::Pull>(&reply)) {
      observer_.evidence.read_between_items |= subject.is_own && subject.is_resumed;
      observer_.evidence.drained_input |= !serve_pull(pull->input) && subject.is_own;
      continue;
    }
    endless_pulls_ = outer_pulls;
    if (auto* returned = std::get_if<reply::Returned>(&reply)) {
      observer_.evidence.ran |= subject.is_own;
      if (returned->uses_float) {
        observer_.uses_float();
      }
      returned->answer.printed = std::move(printed);
      return std::move(*returned);
    }
    if (const auto* threw = std::get_if<reply::Threw>(&reply)) {
      observer_.evidence.ran |= subject.is_own;
      if (threw->type == "std::bad_alloc") {
        throw out_of_memory(run_environment_.limits);
      }
      throw CppException(*threw);
    }
    if (const auto* unavailable = std::get_if<reply::Unavailable>(&reply)) {
      fail(*unavailable, subject);
    }
    if (!std::holds_alternative<reply::Done>(reply)) {
      throw Connection::confusion("a second greeting");
    }
    return std::nullopt;
  }
}

bool Remote::serve_pull(std::uint64_t input) {
  if (input >= inputs_.size()) {
    throw Connection::confusion("a pull from an input that it was not given");
  }
  const steps::IteratorPtr source = inputs_[input];
  if (source->endless() && ++endless_pulls_ > max_endless_pulls) {
    throw Failure{Verdict::time_limit, counted("limit.endless", max_endless_pulls)};
  }
  try {
    const auto item = source->next();
    connection_.send(item ? json{{"item", encode(*item)}} : json{{"done", true}});
    return item.has_value();
  } catch (const steps::Raised& error) {
    // The program is left waiting for the item, so it cannot be used again.
    throw Failure{Verdict::runtime_error, {"crash.exception", {{"exception", error.what()}}}};
  } catch (const RefusedCall& refusal) {
    throw Failure{refusal.verdict, refusal.message};
  }
}

void Remote::note_event(const reply::Event& event, const Subject& subject) {
  read_input_ |= event.name == "input";
  runs_own_code_ = event.name == "own_code" || (runs_own_code_ && event.name != "other_code");
  if (subject.is_own) {
    observer_.evidence.recursed |= event.name == "recursed";
    if (event.name == "entered") {
      note_entry(observer_.evidence, event.address, program_.build.trace);
    }
  }
}

void Remote::fail(const reply::Unavailable& reply, const Subject& subject) const {
  using Why = reply::Unavailable::Why;
  if (reply.why == Why::broken || subject.declared == nullptr) {
    throw Failure{Verdict::compile_error, program_.message_for(reply.where)};
  }
  const Verdict verdict = reply.why == Why::missing ? Verdict::missing : Verdict::compile_error;
  if (const auto found = program_.lookalikes.find(subject.declared);
      found != program_.lookalikes.end() && reply.why != Why::mismatch) {
    throw RefusedCall{{verdict, found->second}};
  }
  Message message = compile_error_message(reply.where);
  message.key = reply.why == Why::missing     ? "missing.declaration"
                : reply.why == Why::signature ? "compile_error.signature"
                                              : "compile_error.mismatch";
  message.blanks.insert(
      {{"file", program_.origin == CodeOrigin::built ? exercise().file_name() : exercise().name},
       {"signature", cpp_signature(*subject.declared)}});
  throw RefusedCall{{verdict, message}};
}

json Remote::encode(const Value& value) {
  return steps::to_json(value, [&](const Value& live) -> json {
    if (const auto* object = live.get_if<steps::ObjectPtr>()) {
      return static_cast<const RemoteObject&>(**object).handle_in(*this);
    }
    inputs_.push_back(steps::iterate(live));
    return {{"input", inputs_.size() - 1}};
  });
}

std::optional<Value> Remote::decode_handle(const json& handle, bool is_own) {
  if (const auto number = handle.find("iterator");
      number != handle.end() && number->is_number_unsigned()) {
    return steps::IteratorPtr(
        std::make_shared<RemoteIterator>(*this, number->get<std::uint64_t>(), is_own));
  }
  const auto number = handle.find("object");
  if (number == handle.end() || !number->is_number_unsigned() ||
      !exercise().declares(handle.value("class", ""))) {
    return std::nullopt;
  }
  steps::ObjectPtr& object = objects_[number->get<std::uint64_t>()];
  if (!object) {
    object = std::make_shared<RemoteObject>(*this, number->get<std::uint64_t>(),
                                            handle.at("class").get<std::string>());
  }
  return object;
}

Value write_back(const Answer& answer, const Values& arguments) {
  for (const auto& [position, value] : answer.changed) {
    steps::assign_in_place(arguments.at(position), value);
  }
  return answer.result;
}

}  // namespace grader
