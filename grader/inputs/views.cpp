#include "grader/inputs/views.hpp"

#include <fmt/format.h>

#include "grader/util/text.hpp"

namespace grader::inputs {
namespace {

using Texts = std::vector<std::string>;

std::string bundled(Texts views) {
  std::erase(views, "");
  return views.size() > 1 ? "(" + join(views, ", ") + ")" : join(views, "");
}

class Viewer {
 public:
  explicit Viewer(const Space& space) : space_(space) {}

  std::string view(const std::string& subject, const Type& type) const {
    switch (type.kind) {
      case Type::Kind::real:
        // Answers often have a 5 in the seventh decimal, so their last bit would decide the
        // rounding. The odd offset moves them off that tie, and also turns an int into a float.
        return space_.part.tolerance.is_default || space_.part.tolerance.is_zero()
                   ? fmt::format("round({} + 1.23457e-7, 6)", subject)
                   : subject;
      case Type::Kind::list:
        return each(subject, type.items[0]);
      case Type::Kind::set:
        return call("sorted", each(subject, type.items[0]));
      case Type::Kind::dict:
        return call("sorted", each(subject + ".items()", {Type::Kind::tuple, type.items}));
      case Type::Kind::iterator:
        return each(call("list", subject), type.items[0]);
      case Type::Kind::tuple:
        return tuple(subject, type);
      case Type::Kind::optional:
        return optional(subject, view(subject, type.items[0]));
      case Type::Kind::object:
        return is_graph(type) || depth_ > max_depth ? "" : deeper().object(subject, type);
      default:
        return subject;
    }
  }

  Texts attributes(const std::string& subject, const Type& type) const {
    Texts views;
    for (const Declaration& member : space_.exercise.interface) {
      if (member.owner == type.class_name && member.kind == Declaration::Kind::attribute) {
        views.push_back(view(subject + "." + member.name, member.result));
      }
    }
    return views;
  }

 private:
  static constexpr int max_depth = 4;

  Viewer deeper() const {
    Viewer inner = *this;
    ++inner.depth_;
    return inner;
  }

  static std::string call(const std::string& function, const std::string& argument) {
    return argument.empty() ? "" : function + "(" + argument + ")";
  }

  static std::string optional(const std::string& subject, const std::string& inner) {
    return inner == subject ? subject
           : inner.empty()  ? fmt::format("({} is None)", subject)
                            : fmt::format("(None if {} is None else {})", subject, inner);
  }

  std::string each(const std::string& subject, const Type& item_type) const {
    const std::string name = loops_ == 0 ? "item" : fmt::format("item{}", loops_ + 1);
    Viewer inner = *this;
    ++inner.loops_;
    const std::string item = inner.view(name, item_type);
    return item == name
               ? subject
               : fmt::format("[{} for {} in {}]", item.empty() ? "None" : item, name, subject);
  }

  std::string tuple(const std::string& subject, const Type& type) const {
    Texts views;
    bool is_plain = true;
    for (const Type& each : type.items) {
      const std::string item = fmt::format("{}[{}]", subject, views.size());
      is_plain &= views.emplace_back(view(item, each)) == item;
    }
    return is_plain ? subject : bundled(views);
  }

  std::string object(const std::string& subject, const Type& type) const {
    const auto member = [&](const std::string& name) -> const Declaration* {
      const auto found = space_.exercise.signatures(type.class_name + "." + name);
      return found.empty() ? nullptr : found.front();
    };
    Texts views = attributes(subject, type);
    if (const Declaration* items = member("__iter__");
        items != nullptr && !items->result.items.empty()) {
      // Sort a given container: its C++ and Python versions may iterate in different orders.
      views.push_back(
          call(items->given ? "sorted" : "list", each(subject, items->result.items[0])));
    } else if (member("__len__") != nullptr) {
      views.push_back(call("len", subject));
    }
    if (member("__str__") != nullptr || member("__repr__") != nullptr) {
      views.push_back(call(member("__str__") != nullptr ? "str" : "repr", subject));
    }
    return bundled(views);
  }

  const Space& space_;
  int depth_ = 0;  ///< How many objects enclose the value. A class may contain itself.
  int loops_ = 0;
};

}  // namespace

std::string view_of(const std::string& subject, const Type& type, const Space& space) {
  return Viewer(space).view(subject, type);
}

std::string attributes_of(const std::string& subject, const Type& type, const Space& space) {
  return bundled(Viewer(space).attributes(subject, type));
}

}  // namespace grader::inputs
