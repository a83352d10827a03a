//! Holds a campaign's history against the promises.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Deserialize;

use super::history::{Arrival, Edit, FORMS, Fields, Filling, History, Outcome, Stored};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Promise {
    EveryReceiptIsStored,
    OneReceiptForAKey,
    OneContentForAKey,
    RefusalsStoreNothing,
    AnswersFollowTheContract,
    ExactlyItsDeliveries,
    OneIdForADelivery,
}

/// For each broken promise, how often it was broken and the first evidence.
#[derive(Debug, Default)]
pub struct Breaches(pub BTreeMap<Promise, (usize, String)>);

pub fn audit(history: &History) -> Breaches {
    let mut breaches = Breaches::default();
    let mut rows = HashMap::new();
    let mut receipt_ids = HashSet::new();
    for row in &history.stored {
        let is_first = rows.insert((&*row.form, &*row.key), row).is_none();
        let is_unique = is_first && receipt_ids.insert(&row.receipt_id);
        breaches.require(is_unique, Promise::OneReceiptForAKey, &row);
    }
    for filling in &history.fillings {
        audit_key(filling, rows.remove(&(filling.form, &*filling.key)), &mut breaches);
    }
    for never_sent in rows.values() {
        breaches.require(false, Promise::RefusalsStoreNothing, never_sent);
    }
    audit_deliveries(history, &mut breaches);
    breaches
}

fn audit_key(filling: &Filling, row: Option<&Stored>, breaches: &mut Breaches) {
    let mut require = |kept, promise| breaches.require(kept, promise, &(filling, row));
    let is_stored =
        |edit: Edit| row.is_some_and(|row| row.fields.name == filling.name && row.fields.message == edit.message());
    let (mut first, mut called_new) = (None, 0);
    for (edit, outcome) in &filling.sends {
        match outcome {
            Outcome::Receipt { receipt, replayed } => {
                let (first_edit, first_receipt) = *first.get_or_insert((edit, receipt));
                called_new += usize::from(!replayed);
                require(receipt == first_receipt && called_new <= 1, Promise::OneReceiptForAKey);
                require(edit == first_edit, Promise::OneContentForAKey);
                let kept = row
                    .is_some_and(|row| row.receipt_id == receipt.receipt_id && row.received_at == receipt.received_at);
                require(kept && is_stored(*edit), Promise::EveryReceiptIsStored);
            }
            Outcome::Refused(status) => {
                let is_due = match status {
                    409 => row.is_some() && !is_stored(*edit),
                    422 => *edit == Edit::INVALID,
                    _ => false,
                };
                require(is_due, Promise::AnswersFollowTheContract);
            }
            Outcome::Unlawful(_) => require(false, Promise::AnswersFollowTheContract),
            Outcome::Unavailable | Outcome::Unanswered | Outcome::CutShort => {}
        }
    }
    let explains_the_row = |(edit, outcome): &(Edit, Outcome)| {
        *edit != Edit::INVALID && is_stored(*edit) && !matches!(outcome, Outcome::Refused(_) | Outcome::CutShort)
    };
    require(row.is_none() || filling.sends.iter().any(explains_the_row), Promise::RefusalsStoreNothing);
}

#[derive(Deserialize)]
struct Webhook {
    data: Announced,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Announced {
    receipt_id: String,
    fields: Fields,
}

fn audit_deliveries(history: &History, breaches: &mut Breaches) {
    let mut arrived = HashMap::<_, (Fields, Vec<&Arrival>)>::new();
    for arrival in &history.arrivals {
        let Webhook { data } = serde_json::from_str(&arrival.body).expect(&arrival.body);
        let delivery = arrived.entry((data.receipt_id, &*arrival.follow_up));
        delivery.or_insert((data.fields, Vec::new())).1.push(arrival);
    }
    let mut ids = HashSet::new();
    for row in &history.stored {
        let (_, follow_ups) = FORMS.iter().find(|(form, _)| *form == row.form).unwrap();
        breaches.require(row.deliveries.len() == follow_ups.len(), Promise::ExactlyItsDeliveries, row);
        for &follow_up in *follow_ups {
            let delivery = row.deliveries.iter().find(|delivery| delivery.follow_up == follow_up);
            let arrived = arrived.remove(&(row.receipt_id.clone(), follow_up));
            let (Some(delivery), Some((fields, arrivals))) = (delivery, arrived) else {
                breaches.require(false, Promise::ExactlyItsDeliveries, &(follow_up, row));
                continue;
            };
            let is_delivered = delivery.state == "delivered"
                && fields == row.fields
                && arrivals.iter().any(|arrival| arrival.taken)
                && arrivals.len() <= delivery.attempts;
            breaches.require(is_delivered, Promise::ExactlyItsDeliveries, &(row, &arrivals));
            let Arrival { id, body, .. } = arrivals[0];
            let are_alike = arrivals.iter().all(|other| other.id == *id && other.body == *body);
            breaches.require(are_alike && ids.insert(id), Promise::OneIdForADelivery, &arrivals);
        }
    }
    for never_stored in arrived.values() {
        breaches.require(false, Promise::ExactlyItsDeliveries, never_stored);
    }
}

impl Breaches {
    fn require(&mut self, kept: bool, promise: Promise, evidence: &dyn std::fmt::Debug) {
        if !kept {
            self.0.entry(promise).or_insert_with(|| (0, format!("{evidence:?}"))).0 += 1;
        }
    }
}
