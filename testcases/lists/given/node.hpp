#pragma once

template <class T>
struct Node {
  T value;
  Node* next;
};
