//! Makes one claimed attempt.

use super::Outbox;
use crate::follow_up::{FollowUp, Outcome, Report, Turn};
use crate::form::Submission;
use crate::store::outbox::Claim;

impl Outbox {
    pub(super) async fn attempt(&self, follow_up: &FollowUp, claim: Claim, submission: &Submission) -> Report {
        if let Some((inbox, cap)) = follow_up.service.capped_recipient(submission) {
            match self.store.take_mail_slot(&inbox, claim.receipt_id, cap).await {
                Ok(true) => {}
                Ok(false) => {
                    return Report::new(Outcome::Cancelled, "this address has had all that `per_recipient` allows");
                }
                Err(error) => return Report::new(Outcome::NotSent, error.to_string()),
            }
        }
        let turn = match (claim.attempt, claim.tally.unknowns) {
            (1, _) => Turn::First,
            (_, 0) => Turn::Retry,
            _ => Turn::PossibleRepeat,
        };
        follow_up.send(submission, turn, &self.config, &self.http).await
    }
}
