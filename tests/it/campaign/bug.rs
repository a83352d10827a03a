//! Planted bugs. They are made from outside, in SQL or on the wire, so the server holds none of them.

use rand::RngExt;
use rand::rngs::SmallRng;

use super::history::{Arrival, Filling, Outcome};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    AnswersBeforeCommitting,
    QueuesAfterCommitting,
    ForgetsKeys,
    ReplaysChangedContent,
    RefusesAfterStoring,
    FailsOnRepeats,
    RenamesRetries,
}

impl Bug {
    /// SQL that takes away what such a server would have held only in memory.
    pub fn damage_at_a_kill(self) -> Option<String> {
        let latest = "receipt_id IN (SELECT receipt_id FROM onceform_submissions ORDER BY 1 DESC LIMIT 5)";
        let lose_deliveries = format!("DELETE FROM onceform_deliveries WHERE {latest};");
        match self {
            Self::AnswersBeforeCommitting => {
                Some(format!("{lose_deliveries} DELETE FROM onceform_submissions WHERE {latest}"))
            }
            Self::QueuesAfterCommitting => Some(lose_deliveries),
            Self::ForgetsKeys => Some("UPDATE onceform_submissions SET key = hex(receipt_id)".into()),
            _ => None,
        }
    }

    /// The answer that reaches the client in place of the server's.
    pub fn answer(self, outcome: Outcome, filling: &Filling, random: &mut SmallRng) -> Outcome {
        let earlier = filling.sends.iter().find_map(|(_, outcome)| match outcome {
            Outcome::Receipt { receipt, .. } => Some(receipt.clone()),
            _ => None,
        });
        match (self, outcome, earlier) {
            (Self::ReplaysChangedContent, Outcome::Refused(409), Some(receipt)) => {
                Outcome::Receipt { receipt, replayed: true }
            }
            (Self::RefusesAfterStoring, Outcome::Receipt { .. }, None) if random.random() => Outcome::Refused(429),
            (Self::FailsOnRepeats, Outcome::Receipt { replayed: true, .. }, _) => Outcome::Unlawful("500".into()),
            (_, outcome, _) => outcome,
        }
    }

    /// Alters the receiver's `number`th call.
    pub fn alter(self, arrival: &mut Arrival, number: usize) {
        if self == Self::RenamesRetries {
            arrival.id += &format!("-{number}");
        }
    }
}
