#pragma once

#include <exception>

namespace rust::behavior {

// cxx's default implementation terminates the process on anything other than a std::exception.
template <class Try, class Fail> static void trycatch(Try &&call, Fail &&fail) noexcept {
    try {
        call();
    } catch (const std::exception &error) {
        fail(error.what());
    } catch (...) {
        fail("an exception that is not a std::exception");
    }
}

} // namespace rust::behavior
