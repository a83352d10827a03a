//! Decides what follows an attempt: another one and when, or the end. No I/O happens here.

use std::time::Duration;

use crate::follow_up::{AfterUnknown, FollowUp, Outcome, Report};
use crate::store::outbox::{Claim, Settlement, State};

/// Ten attempts over three days, as Standard Webhooks suggests.
pub const DEFAULT_PAUSES: [Duration; 9] = [
    Duration::from_secs(5),
    Duration::from_mins(5),
    Duration::from_mins(30),
    Duration::from_hours(2),
    Duration::from_hours(5),
    Duration::from_hours(10),
    Duration::from_hours(14),
    Duration::from_hours(20),
    Duration::from_hours(24),
];

const BEFORE_A_REPEAT: Duration = Duration::from_secs(5);
const JITTER: f64 = 0.2;
const MAX_RETRY_AFTER: Duration = Duration::from_hours(24);

pub fn settle(follow_up: &FollowUp, claim: Claim, report: Report) -> Settlement {
    let mut tally = claim.tally;
    // Our own crash is not the receiver's failure, so it uses up none of the schedule.
    let mut retry = |at_least: Duration| {
        if claim.is_abandoned {
            return (State::Pending, at_least);
        }
        let pause = usize::try_from(tally.failures).ok().and_then(|step| follow_up.pauses.get(step));
        tally.failures += 1;
        match pause {
            Some(pause) => {
                (State::Pending, pause.mul_f64(rand::random_range(1.0 - JITTER..1.0 + JITTER)).max(at_least))
            }
            None => (State::Failed, Duration::ZERO),
        }
    };
    let (state, pause) = match report.outcome {
        Outcome::Delivered => (State::Delivered, Duration::ZERO),
        Outcome::RefusedForGood => (State::Failed, Duration::ZERO),
        Outcome::Cancelled => (State::Cancelled, Duration::ZERO),
        Outcome::NotSent => retry(Duration::ZERO),
        Outcome::Refused { retry_after } => retry(retry_after.unwrap_or_default().min(MAX_RETRY_AFTER)),
        Outcome::Unknown => match follow_up.service.after_unknown() {
            AfterUnknown::Repeat => retry(Duration::ZERO),
            AfterUnknown::LookUp(wait) => retry(wait),
            AfterUnknown::Resend if claim.tally.unknowns == 0 => (State::Pending, BEFORE_A_REPEAT),
            AfterUnknown::Resend | AfterUnknown::Ask => (State::Unsure, Duration::ZERO),
        },
    };
    // Staff must know that it may have arrived after all, before they send it again.
    let cannot_be_asked = matches!(follow_up.service.after_unknown(), AfterUnknown::Resend | AfterUnknown::Ask);
    let state = if state == State::Failed && cannot_be_asked && tally.unknowns > 0 { State::Unsure } else { state };
    tally.unknowns += i64::from(report.outcome == Outcome::Unknown);
    Settlement {
        claim,
        outcome: report.outcome.as_str(),
        answer: report.answer,
        outside_id: report.outside_id,
        state,
        tally,
        pause,
    }
}
