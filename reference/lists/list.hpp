#pragma once

#include <cstddef>
#include <stdexcept>
#include <utility>

#include "node.hpp"

/// A singly linked list that owns its nodes.
template <class T>
class List {
 public:
  List() = default;

  List(const List& other) {
    for (const Node<T>* node = other.first_; node != nullptr; node = node->next) {
      push_back(node->value);
    }
  }

  List& operator=(const List& other) {
    if (this != &other) {
      List copy(other);
      std::swap(first_, copy.first_);
      std::swap(last_, copy.last_);
      std::swap(size_, copy.size_);
    }
    return *this;
  }

  ~List() {
    while (!empty()) {
      pop_front();
    }
  }

  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }

  const T& at(std::size_t index) const {
    if (index >= size_) {
      throw std::out_of_range("no such item");
    }
    const Node<T>* node = first_;
    for (std::size_t i = 0; i < index; ++i) {
      node = node->next;
    }
    return node->value;
  }

  void push_back(const T& value) {
    auto* node = new Node<T>{value, nullptr};
    if (empty()) {
      first_ = node;
    } else {
      last_->next = node;
    }
    last_ = node;
    ++size_;
  }

  void pop_front() {
    if (empty()) {
      throw std::out_of_range("the list is empty");
    }
    const Node<T>* old = first_;
    first_ = old->next;
    delete old;
    --size_;
  }

  void reverse() {
    Node<T>* reversed = nullptr;
    last_ = first_;
    while (first_ != nullptr) {
      Node<T>* rest = first_->next;
      first_->next = reversed;
      reversed = first_;
      first_ = rest;
    }
    first_ = reversed;
  }

 private:
  Node<T>* first_ = nullptr;
  Node<T>* last_ = nullptr;  ///< Meaningless while the list is empty.
  std::size_t size_ = 0;
};
