#pragma once

// The functions of the prebuilt harness that the generated binding's templates can call.
//
// This header and those built on it share a translation unit with the student's file, whose meaning
// they must not change. So they include no standard header, define no macro, and declare only one
// global name, which the language reserves. All code that is slow to compile is in the harness.

namespace __grader {

using Size = decltype(sizeof(0));

struct Text {
  const char* data;
  Size size;
};

// ---- Reading arguments. A value that does not suit the C++ type ends the call as a mismatch.

struct Node;

/// Counts the items of a list, tuple, set or dict. The items of a dict are pairs.
Size count_items(const Node* node);
const Node* item_at(const Node* node, Size index);

bool is_none(const Node* node);
bool read_bool(const Node* node);
/// Returns two's complement bits, which narrow to any integer type as they would in a C++ call.
unsigned long long read_integer(const Node* node);
double read_real(const Node* node);
Text read_text(const Node* node);
const char* read_c_string(const Node* node);
char read_character(const Node* node);

/// Throws a pointer to the object, as its own type, so that a handler can find any base of it.
[[noreturn]] void throw_object(const Node* node);

/// Reads an iterator that the judge holds. An item is valid until the next pull. Null is the end.
Size read_iterator(const Node* node);
const Node* pull(Size iterator);

[[noreturn]] void mismatch(const char* cause);

// ---- Writing a value, depth first.

enum class ContainerKind { list, tuple, set, dict, unordered_dict };

using Action = void (*)(void* object);

void write_none();
void write_bool(bool value);
void write_signed(long long value);
void write_unsigned(unsigned long long value);
void write_real(double value);
void write_text(Text value);
void open_collection(ContainerKind kind);
void close_collection();
void write_object(void* object, const char* class_name, Action throw_pointer);

/// `advance` writes the next item, or writes nothing at the end.
void write_iterator(void* cursor, Action advance);

/// text_stream() returns a std::ostream, and streamed_text() all that was written to it since.
void* text_stream();
Text streamed_text();

// ---- The call in progress.

/// Destroys an object when the call ends, unless something that outlives the call may refer to it.
void destroy_later(void* object, Action destroy);

/// Reports the argument's new value if `write` gives another one when the call ends.
void watch_argument(Size position, void* value, Action write);

/// Returns memory that lives as long as the arguments do. Any access past its end is a crash.
void* guarded_memory(Size size);

/// Copies a text argument to a buffer in which it can grow, and watches it.
char* buffer_argument(const Node* arguments, Size position);

/// The number of items in a list argument.
int argument_length(Size position);

/// Notes that the student's code takes or gives a `float`.
void uses_float();

/// Notes that the result is a reference to this address, which may be an argument's.
void returned_reference(const void* address);

// ---- What the executable serves.

/// Why a function cannot be called. `kind` is a key of the call protocol.
struct Problem {
  const char* kind;
  const char* file;
  int line;
  const char* message;
};

/// A call with an integer too large for `int` goes to the wide entry, if there is one.
enum class Width { narrow, wide };

/// Each global Entry object registers one signature that the judge can call.
struct Entry {
  Entry(const char* name, int signature, void (*serve)(const Node* arguments),
        Width width = Width::narrow);
  Entry(const char* name, int signature, Problem problem);
};

/// Stands in for the body of a function that did not compile. Ends the process, so that no handler
/// of the student's can carry on without it.
[[noreturn]] void set_aside(const char* file, int line, const char* message);

}  // namespace __grader
