//! Checks that an implementation of Traceur's World trait keeps its contract.
