#pragma once
#include <iostream>
#include <string>
#include <stdexcept>
#include "node.hpp"

template <class T>
class List
{
public:
  List() {}
  List(const List &other) { append(other); }
  List &operator=(const List &other)
  {
    if (this != &other) {
      while (count > 0) pop_front();
      append(other);
    }
    return *this;
  }
  ~List() { while (count > 0) pop_front(); }

  bool empty() const { return count == 0; }
  std::size_t size() const { return count; }

  T &at(std::size_t index) const
  {
    if (index >= count) throw std::out_of_range("index");
    Node<T> *n = first;
    while (index-- > 0) n = n->next;
    return n->value;
  }

  void push_back(const T &value)
  {
    std::cerr << "push " + std::to_string(value) << std::endl;
    Node<T> *n = new Node<T>{value, nullptr};
    if (count == 0) first = n;
    else last->next = n;
    last = n;
    count++;
  }

  void pop_front()
  {
    if (count == 0) throw std::out_of_range("empty");
    Node<T> *n = first;
    first = n->next;
    delete n;
    count--;
  }

  void reverse()
  {
    last = first;
    Node<T> *done = nullptr;
    while (first != nullptr) {
      Node<T> *n = first;
      first = n->next;
      n->next = done;
      done = n;
    }
    first = done;
  }

private:
  void append(const List &other)
  {
    for (Node<T> *n = other.first; n != nullptr; n = n->next) push_back(n->value);
  }

  Node<T> *first = nullptr, *last = nullptr;
  std::size_t count = 0;
};
