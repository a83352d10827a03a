//! Guesses which keys are resends, so that those are looked up first and wait for no commit.
//!
//! It decides nothing: a wrong guess, either way, costs one more trip to the database.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use parking_lot::Mutex;

use crate::form::{Key, Scope};

/// Up to twice this many are remembered.
const KEYS_PER_GENERATION: usize = 50_000;

#[derive(Default)]
pub struct RecentKeys {
    hasher: RandomState,
    /// The newer first.
    generations: Mutex<[HashSet<u32>; 2]>,
}

impl RecentKeys {
    /// For a key that the database has.
    pub fn note(&self, scope: &Scope, key: &Key) {
        let (fingerprint, mut generations) = (self.fingerprint(scope, key), self.generations.lock());
        if generations[0].len() >= KEYS_PER_GENERATION {
            generations.reverse();
            generations[0].clear();
        }
        generations[0].insert(fingerprint);
    }

    pub fn may_have(&self, scope: &Scope, key: &Key) -> bool {
        let fingerprint = self.fingerprint(scope, key);
        self.generations.lock().iter().any(|generation| generation.contains(&fingerprint))
    }

    fn fingerprint(&self, scope: &Scope, key: &Key) -> u32 {
        self.hasher.hash_one((scope, key)) as u32
    }
}
