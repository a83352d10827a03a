//! Tests of hosted.
