//! Reads what is exported a little ahead of the writing.
//!
//! Each stage waits for room before it asks the database, so a slow download holds no connection.

use tokio::runtime::Handle;
use tokio::sync::mpsc::{self, Sender};

use crate::form::Submission;
use crate::inbox::{Filter, Inbox, Result};
use crate::store::Status;
use crate::store::inbox::{Order, Record};

/// A page has as many submissions as would make this much text, going by the page before.
const PAGE_BYTES: usize = 1024 * 1024;
const LARGEST_PAGE: usize = 500;

type Page = Vec<(Submission, Status)>;

/// Like the next function, it also ends when nobody takes its pages any more.
pub async fn send_submissions(inbox: &Inbox, filter: &Filter, pages: Sender<Page>) -> Result<()> {
    let (mut walk, mut wanted) = (inbox.walk(filter, Order::OldestFirst).up_to_now().await?, 1);
    while let Ok(room) = pages.reserve().await
        && let Some(page) = walk.read(wanted).await?
    {
        let values = page.iter().flat_map(|(submission, _)| submission.content.fields.values());
        let bytes: usize = values.flat_map(|value| value.texts()).map(String::len).sum();
        // The index's candidates may all be outside the filter, which is no reason for smaller steps.
        wanted = (page.len().max(1) * PAGE_BYTES / bytes.max(1)).clamp(1, LARGEST_PAGE.min(2 * wanted));
        room.send(walk.matches_in(page).await?);
    }
    Ok(())
}

pub async fn send_records(inbox: &Inbox, filter: &Filter, pages: Sender<Vec<Record>>) -> Result<()> {
    let (sender, mut submissions) = mpsc::channel(1);
    let completing = async move {
        while let Ok(room) = pages.reserve().await
            && let Some(page) = submissions.recv().await
        {
            room.send(inbox.store.records(page).await?);
        }
        Ok(())
    };
    tokio::try_join!(send_submissions(inbox, filter, sender), completing).map(drop)
}

/// Another thread runs `send`, while this one works on the page before.
pub fn read_ahead<T: Send>(
    send: impl AsyncFnOnce(Sender<T>) -> Result<()> + Send,
    take: impl FnMut(T) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let runtime = Handle::current();
    std::thread::scope(|scope| {
        let (sender, mut pages) = mpsc::channel(1);
        let reading = scope.spawn(move || runtime.block_on(send(sender)));
        std::iter::from_fn(|| pages.blocking_recv()).try_for_each(take)?;
        Ok(reading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
    })
}
