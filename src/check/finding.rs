//! The steps of the checklist, the flaws that they can find, and the usual cure for each.

use serde::Serialize;

/// In the order of the report.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    NormalSend,
    RapidRepeats,
    DirectReplay,
    LostResponse,
    SimultaneousCopies,
    ChangedData,
    NewKey,
    ReorderedContent,
    RecordCount,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Passed,
    Failed,
    /// The step should have run, but could not: the endpoint is not known to be safe.
    Untested,
    /// The step does not apply, or an earlier finding leaves it nothing to show.
    Skipped,
}

#[derive(Serialize)]
pub struct Finding {
    pub step: Step,
    pub result: Verdict,
    pub evidence: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cure: Option<&'static str>,
}

/// The evidence that a step passed, or why it did not.
pub type Outcome = Result<String, Stop>;

/// Why a step did not pass, with the evidence.
pub enum Stop {
    Failed(Flaw, String),
    Untested(String),
    Skipped(&'static str),
}

#[derive(Clone, Copy)]
pub enum Flaw {
    KeyIgnored,
    Race,
    Crashed,
    Stuck,
    RepeatRefused,
    ChangeSwallowed,
    KeyOverwritten,
    ContentAsKey,
    BytesCompared,
    ExtraRecords,
    MissingRecords,
}

impl Finding {
    pub fn new(step: Step, outcome: Outcome) -> Self {
        let (result, evidence, cure) = match outcome {
            Ok(evidence) => (Verdict::Passed, evidence, None),
            Err(Stop::Failed(flaw, evidence)) => (Verdict::Failed, evidence, Some(flaw.cure())),
            Err(Stop::Untested(reason)) => (Verdict::Untested, reason, None),
            Err(Stop::Skipped(reason)) => (Verdict::Skipped, reason.into(), None),
        };
        Self { step, result, evidence, cure }
    }
}

impl Step {
    pub const ALL: [Self; 9] = [
        Self::NormalSend,
        Self::RapidRepeats,
        Self::DirectReplay,
        Self::LostResponse,
        Self::SimultaneousCopies,
        Self::ChangedData,
        Self::NewKey,
        Self::ReorderedContent,
        Self::RecordCount,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::NormalSend => "Normal send",
            Self::RapidRepeats => "Rapid repeats",
            Self::DirectReplay => "Direct replay",
            Self::LostResponse => "Lost response",
            Self::SimultaneousCopies => "Simultaneous copies",
            Self::ChangedData => "Changed data, old key",
            Self::NewKey => "Same data, new key",
            Self::ReorderedContent => "Reordered content",
            Self::RecordCount => "Record count",
        }
    }
}

impl Flaw {
    pub fn shown_by(self, evidence: String) -> Stop {
        Stop::Failed(self, evidence)
    }

    fn cure(self) -> &'static str {
        match self {
            Self::KeyIgnored => {
                "Store the key with the record, under a unique constraint, and answer a known key \
                 with the first id. If the endpoint expects the key elsewhere, say where with \
                 --key-header or --key-field."
            }
            Self::Race => {
                "Looking the key up and then inserting leaves a gap. Put a unique constraint on \
                 the key, insert first, and let the database pick the winner."
            }
            Self::Crashed => {
                "See the endpoint's log. Usually a copy that loses the race hits the unique \
                 constraint and nothing catches that: read the winner's record and answer with \
                 its id."
            }
            Self::Stuck => {
                "A sender who missed the first answer needs it from a repeat. Answer a finished \
                 key with the first id, and write the key in the record's own transaction, so \
                 that a broken request leaves no \"in progress\" mark behind."
            }
            Self::RepeatRefused => {
                "A sender who missed the first answer cannot tell this from a failure, and will \
                 fill the form in again. Answer an unchanged repeat with the first id, before \
                 any one-time token or rule is checked."
            }
            Self::ChangeSwallowed => {
                "The sender believes that the correction arrived. Store a digest of the content \
                 with the key, and answer 409 or 422 when it differs. If this field is ignored \
                 on purpose, change another with --changed-data."
            }
            Self::KeyOverwritten => {
                "A refused request must change nothing: leave the key's record as it was first written."
            }
            Self::ContentAsKey => {
                "People do send the same message twice on purpose. Let the key alone decide what \
                 is a repeat, never the content."
            }
            Self::BytesCompared => {
                "Browsers, libraries and proxies may order fields differently on a resend. \
                 Compare the parsed fields, sorted by name, not the bytes of the body."
            }
            Self::ExtraRecords => {
                "Write the record and its key in one transaction, and cause every other side \
                 effect from that record, never before the key is claimed. Other traffic during \
                 the check also raises the count."
            }
            Self::MissingRecords => {
                "Answer only after the commit, and finish the work even if the sender hangs up. \
                 Make sure too that the counter counts this endpoint's records."
            }
        }
    }
}

impl From<anyhow::Error> for Stop {
    fn from(error: anyhow::Error) -> Self {
        Self::Untested(format!("{error:#}"))
    }
}
