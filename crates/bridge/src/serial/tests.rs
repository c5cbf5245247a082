//! The thread, against scripted devices and pseudo-terminals.
