//! Tests of follow_ups.
