// Reading text in the same way in every locale.
#ifndef TRPI_BASE_TEXT_H
#define TRPI_BASE_TEXT_H

#include "troupe/base.h"

static inline bool trpi_is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static inline int trpi_lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

// The value of a hexadecimal digit, or -1.
int trpi_hex_digit(char letter);

// Compares at most `length` bytes, ignoring the case of ASCII letters.
bool trpi_same_letters(const char *a, const char *b, size_t length);

static inline bool trpi_same_word(const char *a, const char *b) {
    return trpi_same_letters(a, b, SIZE_MAX);
}

// Reads a decimal number such as -1, .5 or 1e3, correctly rounded. One that is too large gives infinity. Returns where
// it ends, or NULL if the text does not start with one.
const char *trpi_read_decimal(const char *text, double *value);

#endif
