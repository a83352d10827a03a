//! The `[limits]` table: how much one request may ask of the server.

use std::time::Duration;

use crate::spec::values::{self, Size};
use crate::spec::{Result, Section};

#[derive(Debug)]
pub struct Limits {
    pub fields_size: Size,
    pub fields: usize,
    /// Counts each item of a list.
    pub values: usize,
    pub json_depth: usize,
    pub attachments: usize,
    pub attachments_size: Size,
    pub silence: Duration,
    pub request_time: Duration,
    pub download_pause: Duration,
    /// Shared by all the large bodies that a node holds at one time.
    pub upload_memory: Size,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            fields_size: Size(Size::MIB),
            fields: 200,
            values: 10_000,
            json_depth: 8,
            attachments: 10,
            attachments_size: Size(10 * Size::MIB),
            silence: Duration::from_secs(30),
            request_time: Duration::from_secs(600),
            download_pause: Duration::from_secs(600),
            upload_memory: Size(32 * Size::MIB),
        }
    }
}

impl Limits {
    pub(super) fn read(section: &mut Section) -> Result<Self> {
        let default = Self::default();
        // The JSON reader recurses once for each level.
        let depth = |depth| Some(depth).filter(|depth| (1..=64).contains(depth)).ok_or("write a number from 1 to 64");
        Ok(Self {
            fields_size: section.parsed("fields_size", Size::parse).unwrap_or(default.fields_size),
            fields: section.optional("fields").unwrap_or(default.fields),
            values: section.optional("values").unwrap_or(default.values),
            json_depth: section.parsed("json_depth", depth).unwrap_or(default.json_depth),
            attachments: section.optional("attachments").unwrap_or(default.attachments),
            attachments_size: section.parsed("attachments_size", Size::parse).unwrap_or(default.attachments_size),
            silence: section.parsed("silence", values::duration).unwrap_or(default.silence),
            request_time: section.parsed("request_time", values::duration).unwrap_or(default.request_time),
            download_pause: section.parsed("download_pause", values::duration).unwrap_or(default.download_pause),
            upload_memory: section.parsed("upload_memory", Size::parse).unwrap_or(default.upload_memory),
        })
    }
}
