//! Files that come with a submission.

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::posted::{field_name, normalise};

/// Everything about a file but its bytes.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Attachment {
    pub field: String,
    pub name: String,
    /// As the sender claimed it.
    pub media_type: String,
    pub size: usize,
    pub sha256: String,
}

/// A file as it arrived.
#[derive(Clone, Debug)]
pub struct Upload {
    pub attachment: Attachment,
    pub bytes: Bytes,
}

impl Upload {
    pub fn new(field: &str, name: &str, media_type: &str, bytes: Bytes) -> Self {
        // Some clients send the whole path.
        let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let attachment = Attachment {
            field: field_name(field),
            name: normalise(name),
            media_type: media_type.to_owned(),
            size: bytes.len(),
            sha256: hex::encode(Sha256::digest(&bytes)),
        };
        Self { attachment, bytes }
    }
}

impl Attachment {
    /// Matches one entry of an HTML `accept` list: `.pdf`, `image/*` or `application/pdf`.
    pub(super) fn is_of_type(&self, accepted: &str) -> bool {
        let accepted = accepted.to_lowercase();
        if accepted.starts_with('.') {
            self.name.to_lowercase().ends_with(&accepted)
        } else if let Some(family) = accepted.strip_suffix('*') {
            self.media_type.starts_with(family)
        } else {
            self.media_type == accepted
        }
    }
}

/// What makes two sets of files the same: field, name and bytes, in any order of fields.
pub(super) fn identities(files: &[Attachment]) -> Vec<[&str; 3]> {
    let mut identities: Vec<_> = files.iter().map(|file| [&*file.field, &*file.name, &*file.sha256]).collect();
    identities.sort_by_key(|[field, ..]| *field);
    identities
}
