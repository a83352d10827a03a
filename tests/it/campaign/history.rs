//! What a campaign leaves behind: all that was sent, answered, stored and delivered.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;

use super::fault::Fault;

/// Each form with its follow-ups.
pub const FORMS: [(&str, &[&str]); 2] = [("lead", &["crm", "notice"]), ("note", &["archive"])];

pub struct History {
    pub fillings: Vec<Filling>,
    pub stored: Vec<Stored>,
    pub arrivals: Vec<Arrival>,
    pub kills: u64,
    pub struck: BTreeMap<Fault, u64>,
}

/// One filling-in of a form, with every request that was made under its key.
#[derive(Debug)]
pub struct Filling {
    pub form: &'static str,
    pub key: String,
    pub name: String,
    pub sends: Vec<(Edit, Outcome)>,
}

/// Which version of the message was sent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edit(pub u8);

#[derive(Debug)]
pub enum Outcome {
    Receipt {
        receipt: Receipt,
        replayed: bool,
    },
    /// A 4xx.
    Refused(u16),
    /// A 503 with `Retry-After`.
    Unavailable,
    /// The whole request may have arrived, but no answer was read.
    Unanswered,
    /// The client hung up before it had sent the whole request.
    CutShort,
    /// Something that the contract never allows.
    Unlawful(#[expect(dead_code, reason = "shown as evidence through Debug")] String),
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Receipt {
    pub receipt_id: String,
    pub received_at: String,
}

/// One line of the export.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stored {
    pub receipt_id: String,
    pub received_at: String,
    pub form: String,
    pub key: String,
    pub fields: Fields,
    pub deliveries: Vec<Delivery>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fields {
    pub name: String,
    #[serde(default)]
    pub message: String,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Delivery {
    pub follow_up: String,
    pub state: String,
    pub attempts: usize,
}

/// One webhook call that reached the receiver.
#[derive(Debug)]
pub struct Arrival {
    pub follow_up: String,
    pub id: String,
    pub body: String,
    /// Whether the receiver kept it, rather than fail.
    pub taken: bool,
}

impl Edit {
    /// Leaves the required message empty.
    pub const INVALID: Self = Self(0);

    pub fn message(self) -> String {
        match self {
            Self::INVALID => String::new(),
            Self(number) => format!("Здравствуйте-こんにちは-{number}"),
        }
    }
}

impl History {
    /// How many requests ended in each way.
    pub fn outcomes(&self) -> BTreeMap<&str, usize> {
        let mut outcomes = BTreeMap::new();
        for (_, outcome) in self.fillings.iter().flat_map(|filling| &filling.sends) {
            let name = match outcome {
                Outcome::Receipt { replayed: false, .. } => "first receipt",
                Outcome::Receipt { replayed: true, .. } => "replayed receipt",
                Outcome::Refused(409) => "409",
                Outcome::Refused(422) => "422",
                Outcome::Unavailable => "503",
                Outcome::Unanswered => "no answer read",
                Outcome::CutShort => "cut short",
                Outcome::Refused(_) | Outcome::Unlawful(_) => "unlawful",
            };
            *outcomes.entry(name).or_default() += 1;
        }
        outcomes
    }
}

impl fmt::Display for History {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let outcomes = self.outcomes();
        let deliveries: usize = self.stored.iter().map(|row| row.deliveries.len()).sum();
        writeln!(formatter, "{} kills, and {:?}", self.kills, self.struck)?;
        writeln!(formatter, "{} requests: {outcomes:?}", outcomes.values().sum::<usize>())?;
        let (submissions, calls) = (self.stored.len(), self.arrivals.len());
        write!(formatter, "{submissions} submissions, {deliveries} deliveries, {calls} webhook calls")
    }
}
