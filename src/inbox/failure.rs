//! Why the inbox did not do what it was asked.

use http::StatusCode;

use super::credentials::{LONGEST_NAME, SHORTEST_PASSWORD};
use super::export::MOST_DOWNLOADS;
use super::people::MOST_FORMS;
use super::replies::ReplyRefusal;
use super::{LONGEST_NOTE, LONGEST_TAG};
use crate::catalog::{EditFailure, FORM_BYTES};
use crate::language::{Language, Message};
use crate::store::StoreError;
use crate::store::accounts::{Refused, Role};
use crate::store::inbox::MOST_TAGS;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", self.text(Language::En))]
pub enum Failure {
    NotFound,
    Erased,
    /// The delivery is in no state for that decision.
    StateChanged,
    /// The named follow-up has left its form.
    FollowUpMissing(String),
    /// Only "Not spam" takes a submission out of spam.
    StillSpam,
    /// Spam cannot be released, since its place is gone.
    NoPlace,
    /// Somebody changed it after the page was shown.
    Stale,
    /// The named colleague was quicker.
    Taken(String),
    /// No login of that name may handle the form.
    OwnerUnknown,
    /// It has neither an address nor a number to block.
    NoSender,
    /// The form's `allowed_senders` would outrank the block.
    SenderAllowed,
    NoneSelected,
    TagInvalid,
    TooManyTags,
    NoteInvalid,
    PeriodReversed,
    TooManyExports,
    /// A parameter or a body, with what is wrong with it.
    RequestInvalid(String),
    SignInNeeded,
    TokenNeeded,
    /// The account's role does not allow it.
    RoleTooLow(Role),
    /// An admin of some forms tried to edit another.
    FormNotYours,
    Edit(EditFailure),
    MailAccountUnknown,
    TooLarge,
    CrossSite,
    WrongPassword,
    TooManyTries,
    NameInvalid,
    PasswordTooShort,
    LinkSpent,
    EmailInvalid,
    /// No form is chosen, too many are, or one is no id.
    FormsInvalid,
    /// An id that was given as yet to be made is this form's.
    FormExists(String),
    TooManyCodes,
    Refused(Refused),
    Reply(ReplyRefusal),
    Unavailable(#[from] StoreError),
}

impl From<EditFailure> for Failure {
    fn from(failure: EditFailure) -> Self {
        match failure {
            EditFailure::Unavailable(error) => Self::Unavailable(error),
            other => Self::Edit(other),
        }
    }
}

impl From<Refused> for Failure {
    fn from(refused: Refused) -> Self {
        Self::Refused(refused)
    }
}

impl Failure {
    pub fn status_and_code(&self) -> (StatusCode, &'static str) {
        match self {
            Self::NotFound => (StatusCode::NOT_FOUND, "not_found"),
            Self::Erased => (StatusCode::GONE, "submission_erased"),
            Self::StateChanged => (StatusCode::CONFLICT, "state_changed"),
            Self::FollowUpMissing(_) => (StatusCode::CONFLICT, "follow_up_missing"),
            Self::StillSpam => (StatusCode::CONFLICT, "still_spam"),
            Self::NoPlace => (StatusCode::CONFLICT, "no_place"),
            Self::Stale => (StatusCode::CONFLICT, "changed_meanwhile"),
            Self::Taken(_) => (StatusCode::CONFLICT, "already_taken"),
            Self::OwnerUnknown => (StatusCode::UNPROCESSABLE_ENTITY, "owner_unknown"),
            Self::NoSender => (StatusCode::CONFLICT, "no_sender"),
            Self::SenderAllowed => (StatusCode::CONFLICT, "sender_allowed"),
            Self::NoneSelected => (StatusCode::UNPROCESSABLE_ENTITY, "none_selected"),
            Self::TagInvalid => (StatusCode::UNPROCESSABLE_ENTITY, "tag_invalid"),
            Self::TooManyTags => (StatusCode::UNPROCESSABLE_ENTITY, "too_many_tags"),
            Self::PeriodReversed => (StatusCode::BAD_REQUEST, "period_reversed"),
            Self::TooManyExports => (StatusCode::TOO_MANY_REQUESTS, "too_many_exports"),
            Self::NoteInvalid => (StatusCode::UNPROCESSABLE_ENTITY, "note_invalid"),
            Self::RequestInvalid(_) => (StatusCode::BAD_REQUEST, "request_invalid"),
            Self::SignInNeeded => (StatusCode::UNAUTHORIZED, "sign_in_needed"),
            Self::TokenNeeded => (StatusCode::UNAUTHORIZED, "token_needed"),
            Self::RoleTooLow(_) => (StatusCode::FORBIDDEN, "role_too_low"),
            Self::FormNotYours => (StatusCode::FORBIDDEN, "form_not_yours"),
            Self::Edit(EditFailure::NotFound) => (StatusCode::NOT_FOUND, "form_unknown"),
            Self::Edit(EditFailure::InFile) => (StatusCode::CONFLICT, "form_in_config"),
            Self::Edit(EditFailure::Taken) => (StatusCode::CONFLICT, "id_taken"),
            Self::Edit(EditFailure::VersionNeeded) => (StatusCode::PRECONDITION_REQUIRED, "if_match_needed"),
            Self::Edit(EditFailure::Stale) => (StatusCode::PRECONDITION_FAILED, "form_changed"),
            Self::Edit(EditFailure::Invalid(_)) => (StatusCode::UNPROCESSABLE_ENTITY, "form_invalid"),
            Self::Edit(EditFailure::NoKey(_)) => (StatusCode::SERVICE_UNAVAILABLE, "sealing_key_missing"),
            Self::MailAccountUnknown => (StatusCode::NOT_FOUND, "mail_account_unknown"),
            Self::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "too_large"),
            Self::CrossSite => (StatusCode::FORBIDDEN, "cross_site"),
            Self::WrongPassword => (StatusCode::FORBIDDEN, "wrong_password"),
            Self::TooManyTries => (StatusCode::TOO_MANY_REQUESTS, "too_many_tries"),
            Self::NameInvalid => (StatusCode::UNPROCESSABLE_ENTITY, "name_invalid"),
            Self::PasswordTooShort => (StatusCode::UNPROCESSABLE_ENTITY, "password_too_short"),
            Self::LinkSpent => (StatusCode::GONE, "link_spent"),
            Self::EmailInvalid => (StatusCode::UNPROCESSABLE_ENTITY, "email_invalid"),
            Self::FormsInvalid => (StatusCode::UNPROCESSABLE_ENTITY, "forms_invalid"),
            Self::FormExists(_) => (StatusCode::UNPROCESSABLE_ENTITY, "form_exists"),
            Self::TooManyCodes => (StatusCode::TOO_MANY_REQUESTS, "too_many_codes"),
            Self::Refused(Refused::Unknown) => (StatusCode::NOT_FOUND, "account_unknown"),
            Self::Refused(Refused::BeyondRights) => (StatusCode::FORBIDDEN, "beyond_rights"),
            Self::Refused(Refused::OwnLogin) => (StatusCode::FORBIDDEN, "own_login"),
            Self::Refused(Refused::RightsChanged) => (StatusCode::CONFLICT, "rights_changed"),
            Self::Refused(Refused::LastAdmin) => (StatusCode::CONFLICT, "last_admin"),
            Self::Refused(Refused::NameTaken) => (StatusCode::CONFLICT, "name_taken"),
            Self::Refused(Refused::LinkEnded) => (StatusCode::GONE, "link_ended"),
            Self::Refused(Refused::WrongCode) => (StatusCode::FORBIDDEN, "wrong_code"),
            Self::Refused(Refused::HasFactor) => (StatusCode::CONFLICT, "has_factor"),
            Self::Reply(refusal) => refusal.status_and_code(),
            Self::Unavailable(_) | Self::Edit(EditFailure::Unavailable(_)) => {
                (StatusCode::SERVICE_UNAVAILABLE, "unavailable")
            }
        }
    }

    pub fn text(&self, language: Language) -> String {
        let message = Message::new(format!("inbox-error-{}", self.status_and_code().1.replace('_', "-")));
        let message = match self {
            Self::RequestInvalid(cause) | Self::Edit(EditFailure::NoKey(cause)) => message.with("cause", cause),
            Self::RoleTooLow(needed) => message.with("role", needed.as_str()),
            Self::TooLarge => message.with("limit", FORM_BYTES / 1024),
            Self::FollowUpMissing(name) | Self::FormExists(name) | Self::Taken(name) => message.with("name", name),
            Self::NoteInvalid => message.with("limit", LONGEST_NOTE),
            Self::TagInvalid => message.with("limit", LONGEST_TAG),
            Self::TooManyTags => message.with("limit", MOST_TAGS),
            Self::TooManyExports => message.with("limit", MOST_DOWNLOADS),
            Self::FormsInvalid => message.with("limit", MOST_FORMS),
            Self::NameInvalid => message.with("limit", LONGEST_NAME),
            Self::PasswordTooShort => message.with("limit", SHORTEST_PASSWORD),
            Self::Reply(refusal) => refusal.fill(message),
            _ => message,
        };
        message.text(language)
    }
}
