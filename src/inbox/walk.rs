//! The one way to go through what a filter matches.

use uuid::Uuid;

use super::search::Search;
use super::search::tokens::{self, TOKENIZER};
use super::{Filter, Inbox, Result, SCAN};
use crate::form::Submission;
use crate::form::contacts::{self, Contact};
use crate::store::Status;
use crate::store::inbox::{Order, Selection};
use crate::store::search::{Candidates, Wanted};

pub struct Walk<'a> {
    inbox: &'a Inbox,
    /// What is still to be looked at.
    selection: Selection,
    search: Option<Search>,
    people: &'a [Contact],
    order: Order,
    /// `None` if the index can rule nothing out.
    candidates: Option<Candidates>,
    /// Most of the last candidates were outside the selection, which may then be the shorter way.
    is_turn_to_scan: bool,
}

impl Inbox {
    pub(super) fn walk<'a>(&'a self, filter: &'a Filter, order: Order) -> Walk<'a> {
        let (search, people) = (filter.search(), &filter.people[..]);
        let forms = self.catalog.entries().filter(|entry| self.account.may_see(&entry.id));
        let of_search = search.as_ref().map(|search| tokens::of_search(search, forms.map(|entry| &*entry.labels)));
        let of_people = (!people.is_empty()).then(|| tokens::of_people(people));
        let wanted = Wanted::All(of_search.into_iter().chain(of_people).collect());
        let is_useful = !wanted.is_anything() && filter.ids.is_empty();
        let candidates = is_useful.then(|| Candidates::new(wanted, TOKENIZER, order));
        Walk { inbox: self, selection: self.select(filter), search, people, order, candidates, is_turn_to_scan: false }
    }
}

impl Walk<'_> {
    /// Leaves out what arrives from now on. Without an end, a walk from the oldest could chase a busy form for ever.
    pub async fn up_to_now(mut self) -> Result<Self> {
        let newest = self.inbox.store.next_page(&mut self.selection.clone(), Order::NewestFirst, 1).await?;
        let after_newest = |(newest, _): &(Submission, _)| Uuid::from_u128(newest.receipt.id.as_u128() + 1);
        self.selection.before = newest.first().map_or(Uuid::nil(), after_newest);
        Ok(self)
    }

    /// The next matches, which may be none, or more than are `wanted`. Only `None` is the end.
    pub async fn next(&mut self, wanted: usize) -> Result<Option<Vec<(Submission, Status)>>> {
        let step = if self.search.is_some() || !self.people.is_empty() { SCAN } else { wanted };
        let Some(page) = self.read(step).await? else { return Ok(None) };
        self.matches_in(page).await.map(Some)
    }

    pub async fn matches_in(&self, page: Vec<(Submission, Status)>) -> Result<Vec<(Submission, Status)>> {
        let mut found = Vec::with_capacity(page.len());
        for (submission, status) in page {
            if self.is_found(&submission).await? && self.is_theirs(&submission).await? {
                found.push((submission, status));
            }
        }
        Ok(found)
    }

    /// Everything up to here has been looked at.
    pub fn reached(&self) -> Uuid {
        if self.order == Order::NewestFirst { self.selection.before } else { self.selection.after }
    }

    /// The next submissions that are worth reading. It moves only past those that the account may see.
    pub async fn read(&mut self, step: usize) -> Result<Option<Vec<(Submission, Status)>>> {
        let (store, is_turn_to_scan) = (&self.inbox.store, std::mem::take(&mut self.is_turn_to_scan));
        let Some(candidates) = self.candidates.as_mut().filter(|_| !is_turn_to_scan) else {
            let page = store.next_page(&mut self.selection, self.order, step).await?;
            return Ok(Some(page).filter(|page| !page.is_empty()));
        };
        let ids = candidates.next(store, &self.selection, step).await?;
        if ids.is_empty() {
            return Ok(None);
        }
        let mut among = Selection { ids, ..self.selection.clone() };
        let page = store.next_page(&mut among, self.order, step).await?;
        self.is_turn_to_scan = among.ids.len() == step && page.len() < step / 2;
        (self.selection.after, self.selection.before) = (among.after, among.before);
        Ok(Some(page))
    }

    async fn is_found(&self, submission: &Submission) -> Result<bool> {
        let Some(search) = &self.search else { return Ok(true) };
        Ok(search.finds(submission, &*self.inbox.labels(submission).await?))
    }

    async fn is_theirs(&self, submission: &Submission) -> Result<bool> {
        let (fields, is_wanted) =
            (&submission.content.fields, |contact: Contact| self.people.iter().any(|it| it.is_same(&contact)));
        Ok(self.people.is_empty()
            || contacts::all_in(fields).any(is_wanted)
                && contacts::own(fields, &*self.inbox.labels(submission).await?).into_iter().any(is_wanted))
    }
}
