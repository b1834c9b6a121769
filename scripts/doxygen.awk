# Shows Doxygen two habits of the headers.

# The comment that opens one describes the file.
NR == 1 { print "/** @file"; opening = 1 }
opening && /^\/\// { sub(/^\/\/ ?/, ""); print; next }
opening { printf "*/ "; opening = 0 }

# A comment above several functions in a row is for them all, so the later ones point to the first.
/^[a-z]/ && match($0, /trp_[a-z0-9_]+\(/) {
    if (commented) {
        first = substr($0, RSTART, RLENGTH) ")"
    } else if (first) {
        printf "/** See %s. */ ", first
    }
}
/^$/ { first = "" }
{ commented = /^\/\/\//; print }
