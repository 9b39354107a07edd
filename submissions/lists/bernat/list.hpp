#ifndef LIST_HPP
#define LIST_HPP
#include <stdexcept>
#include "node.hpp"
using namespace std;

template <typename T> class List {
    Node<T>* head;

    void clear() {
        while (head) pop_front();
    }
public:
    List() : head(nullptr) {}
    List(const List<T>& o) : head(nullptr) { *this = o; }

    List<T>& operator=(const List<T>& o) {
        if (&o == this) return *this;
        clear();
        for (Node<T>* p = o.head; p; p = p->next) push_back(p->value);
        return *this;
    }

    bool empty() const { return head == nullptr; }

    size_t size() const {
        size_t n = 0;
        for (Node<T>* p = head; p; p = p->next) n++;
        return n;
    }

    T at(size_t i) const {
        for (Node<T>* p = head; p; p = p->next)
            if (i-- == 0) return p->value;
        throw out_of_range("at");
    }

    void push_back(T x) {
        Node<T>** end = &head;
        while (*end) end = &(*end)->next;
        *end = new Node<T>{x, nullptr};
    }

    void pop_front() {
        if (!head) throw out_of_range("pop_front");
        Node<T>* next = head->next;
        delete head;
        head = next;
    }

    void reverse() {
        Node<T>* prev = nullptr;
        Node<T>* cur = head;
        while (cur) {
            Node<T>* next = cur->next;
            cur->next = prev;
            prev = cur;
            cur = next;
        }
        head = prev;
    }
};
#endif
