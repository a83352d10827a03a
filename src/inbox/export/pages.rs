//! Reads what is exported a few pages ahead of the writing.

use futures_util::{FutureExt, Stream, StreamExt, TryFutureExt, TryStreamExt, stream};
use tokio::runtime::Handle;
use tokio::sync::mpsc;

use crate::form::Submission;
use crate::inbox::walk::Walk;
use crate::inbox::{Filter, Inbox, Result};
use crate::store::Status;
use crate::store::inbox::{Order, Record};

/// A page has as many submissions as would make this much text, going by the page before.
const PAGE_BYTES: usize = 1024 * 1024;
const FIRST_PAGE: usize = 16;
const LARGEST_PAGE: usize = 500;
const PAGES_AT_ONCE: usize = 2;

type Page = Vec<(Submission, Status)>;

pub fn of_submissions<'a>(inbox: &'a Inbox, filter: &'a Filter) -> impl Stream<Item = Result<Page>> + Send + 'a {
    let pages = |walk| stream::try_unfold((walk, FIRST_PAGE), |(walk, wanted)| next_page(walk, wanted));
    inbox.walk(filter, Order::OldestFirst).up_to_now().map_ok(pages).try_flatten_stream()
}

pub fn of_records<'a>(inbox: &'a Inbox, filter: &'a Filter) -> impl Stream<Item = Result<Vec<Record>>> + Send + 'a {
    of_submissions(inbox, filter).map_ok(|page| inbox.store.records(page).err_into()).try_buffered(PAGES_AT_ONCE)
}

async fn next_page(mut walk: Walk<'_>, wanted: usize) -> Result<Option<(Page, (Walk<'_>, usize))>> {
    let Some(page) = walk.next(wanted).await? else { return Ok(None) };
    let texts = page.iter().flat_map(|(submission, _)| submission.content.fields.values()).flat_map(|it| it.texts());
    let fitting = page.len() * PAGE_BYTES / texts.map(String::len).sum::<usize>().max(1);
    Ok(Some((page, (walk, fitting.clamp(1, LARGEST_PAGE)))))
}

/// Another thread reads the next pages while this one works on the last.
pub fn read_ahead<T: Send>(
    pages: impl Stream<Item = Result<T>> + Send,
    mut take: impl FnMut(T) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let runtime = Handle::current();
    std::thread::scope(|scope| {
        let (sender, mut ready) = mpsc::channel(1);
        // Once the taker has given up, the next send ends the reading.
        scope.spawn(move || runtime.block_on(pages.map(Ok).try_for_each(|page| sender.send(page)).map(drop)));
        std::iter::from_fn(|| ready.blocking_recv()).try_for_each(|page| take(page?))
    })
}
