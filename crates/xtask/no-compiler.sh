#!/bin/sh
# Stands in for another system's C compiler and archiver, while `cargo xtask compat` type-checks the
# Rust for that system. It only makes empty files where the output would go.
for argument; do
    case "$argument" in
        -out:*) touch "${argument#-out:}" ;;
        -Fo?*) touch "${argument#-Fo}" ;;
        *.o | *.a) touch "$argument" ;;
    esac
done
