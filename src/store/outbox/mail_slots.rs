//! Caps the mail to one recipient, across forms and nodes. Each mail holds one numbered slot for a while.

use hmac::{Hmac, KeyInit, Mac};
use secrecy::ExposeSecret;
use sha2::Sha256;
use uuid::Uuid;

use crate::form::Rate;
use crate::store::{Result, Store};

impl Store {
    /// Whether this submission may be confirmed to `inbox`. Asking again for the same one takes no second slot.
    pub async fn take_mail_slot(&self, inbox: &str, receipt_id: Uuid, cap: Rate) -> Result<bool> {
        let (now, period_ms) = (self.backend.dialect().now, cap.period.as_millis());
        // The address itself must not outlive an erasure.
        let signer = Hmac::<Sha256>::new_from_slice(self.secret().expose_secret().as_bytes())
            .expect("HMAC takes a key of any length");
        let recipient = signer.chain_update("recipient ").chain_update(inbox).finalize().into_bytes().to_vec();
        in_transaction!(self.backend, |db| {
            let query = sqlx::query_as(sql!(
                "SELECT slot, receipt_id FROM onceform_mail_slots WHERE recipient = $1 AND expires_at > {now}"
            ));
            let taken: Vec<(i64, Uuid)> = query.bind(&recipient).fetch_all(&mut *db).await?;
            if taken.iter().any(|(_, holder)| *holder == receipt_id) {
                return Ok(true);
            }
            let taken: std::collections::HashSet<_> = taken.into_iter().map(|(slot, _)| slot).collect();
            for slot in (0..i64::from(cap.most)).filter(|slot| !taken.contains(slot)) {
                let query = sqlx::query(sql!(
                    "INSERT INTO onceform_mail_slots VALUES ($1, $2, $3, {now} + {period_ms})
                     ON CONFLICT (recipient, slot)
                     DO UPDATE SET receipt_id = excluded.receipt_id, expires_at = excluded.expires_at
                     WHERE onceform_mail_slots.expires_at <= {now}"
                ));
                if query.bind(&recipient).bind(slot).bind(receipt_id).execute(&mut *db).await?.rows_affected() > 0 {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }
}
