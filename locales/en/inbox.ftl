## Everywhere

inbox-language = English
inbox-title = Inbox
inbox-overview = Overview
inbox-sections = Sections
inbox-to-inbox = Back to the inbox
inbox-failure = That did not work
inbox-short-time-format = %-d %b, %H:%M
inbox-old-time-format = %-d %b %Y, %H:%M
inbox-day-format = %-d %b

## Signing in

inbox-sign-in = Sign in
inbox-sign-out = Sign out
inbox-set-up = Create the first login
inbox-set-up-intro = This login will see the submissions of every form.
inbox-change-password = Change password
inbox-name = Name
inbox-password = Password
inbox-new-password = New password
inbox-password-hint = At least { $value } characters.
inbox-forgot = Forgot your password?

## The list

inbox-search = Search
inbox-search-hint = Name, phone, text or receipt
inbox-filters = Filters
inbox-form = Form
inbox-all-forms = All forms
inbox-from = From
inbox-to = To
inbox-only-trouble = Delivery trouble only
inbox-apply = Apply
inbox-clear = Clear
inbox-all = All
inbox-status = Status
inbox-status-new = New
inbox-status-in-progress = In progress
inbox-status-done = Done
inbox-status-spam = Spam
inbox-untitled = No text
inbox-none-yet = No submissions yet.
inbox-get-snippet = Put a form on your site
inbox-none-found = Nothing matches.
inbox-none-yet-found = Nothing so far. The search goes on among the older submissions.
inbox-newest = Newest
inbox-older = Older
inbox-export = Export
inbox-format-xlsx = Excel (.xlsx)
inbox-format-csv = CSV
inbox-format-jsonl = JSON Lines
inbox-in-trouble = Deliveries that need attention: { $value }
inbox-in-trouble-here = Deliveries in this list that need attention: { $value }
inbox-failed-here = Failed, or waiting for a retry: { $value }
inbox-unsure-here = May have arrived, so open each and decide: { $value }
inbox-waiting-here = Waiting for a service that is failing, slow or no longer set up: { $value }
inbox-show-trouble = Show them
inbox-resend-all = Resend all that failed
inbox-resent = Deliveries queued again: { $value }

## One submission

inbox-fields = As received
inbox-attachment = Attachment
inbox-kilobytes = { $value } KB
inbox-megabytes = { $value } MB
inbox-details = Details
inbox-key = Key
inbox-unprotected = Unprotected
inbox-unprotected-hint = It came without a key, so a repeat would be a second submission.
inbox-version = Form version
inbox-visitor-language = Visitor’s language
inbox-spam-by-honeypot = Held as spam: the hidden field “{ $value }” was filled in. Bots do that, and sometimes a browser’s autofill.
inbox-spam-by-staff = Marked as spam. Follow-ups that had not gone out are held.
inbox-release = Not spam: run its follow-ups
inbox-history = Notes and history
inbox-note = Note
inbox-note-hint = Only staff see notes
inbox-add-note = Add note
inbox-event-status = set the status to { $value }
inbox-event-note = wrote a note
inbox-event-resent = sent { $value } again
inbox-event-confirmed = confirmed that { $value } arrived
inbox-event-dismissed = dismissed { $value }
inbox-event-erased = erased the content
inbox-erase = Erase this submission
inbox-erase-warning = Its fields, files and notes go for good, and waiting follow-ups are cancelled. Copies in mailboxes, chats and CRMs stay.
inbox-erase-confirm = Erase for good
inbox-erased = Erased submission
inbox-erased-notice = The content is erased. The key stays, so a late resend cannot become a new submission.

## Deliveries

inbox-deliveries = Follow-ups
inbox-no-deliveries = This submission has no follow-ups.
inbox-state-pending = Sending
inbox-state-retrying = Retrying
inbox-state-delivered = Delivered
inbox-state-delayed = Delayed
inbox-state-partial = Delivered in part
inbox-state-failed = Delivery failed
inbox-state-unsure = Delivery unsure
inbox-state-held = Held
inbox-state-cancelled = Cancelled
inbox-outcome-delivered = Delivered
inbox-outcome-not-sent = Not sent
inbox-outcome-refused = Refused
inbox-outcome-unknown = Outcome unknown
inbox-outcome-cancelled = Cancelled
inbox-attempts = Attempts: { $value }
inbox-outside-id = Id at the service: { $value }
inbox-retry-at = Next attempt: { $value }
inbox-unsure-hint = The answer was lost, so it may have arrived. Check with the recipient, and then decide.
inbox-delayed-hint = It waits for a service that is failing or slow, and goes by itself once that answers.
inbox-under-way-hint = An attempt had already begun, and may still arrive. Its outcome will show here.
inbox-missing-hint = The config has no follow-up named “{ $value }” any more, so this cannot go. It can again if that name comes back.
inbox-may-have-arrived-hint = An earlier attempt may have arrived.
inbox-erased-unsure-hint = It may have arrived before the erasure. Look for a copy at the service.
inbox-stale-press = The delivery had already changed, so that press did nothing. This is how it stands now.
inbox-decision-resend = Send again
inbox-decision-confirm = It arrived
inbox-decision-dismiss = Dismiss

## The overview

inbox-places-taken = Places taken
inbox-per-day = Submissions a day
inbox-today = Today
inbox-last-week = Last 7 days
inbox-last-month = Last 30 days
inbox-in-last-month = { $value } in 30 days
inbox-closed = Closed
inbox-snippet = Put it on your site
inbox-snippet-hint = Paste one of these into your page. One click selects all of it.
inbox-snippet-embed = The ready-made page, in a frame
inbox-snippet-markup = Plain HTML:
inbox-snippet-secret = This form has a secret, so it takes posts from a server and cannot be put on a page.

## Failures

inbox-error-not-found = There is no such submission, delivery or attachment.
inbox-error-submission-erased = This submission is erased.
inbox-error-state-changed = The delivery’s present state does not allow that. Nothing was changed.
inbox-error-follow-up-missing = The config has no follow-up named “{ $name }” any more, so this cannot be sent. Nothing was changed.
inbox-error-still-spam = This submission is marked as spam, so nothing was changed. Open it and press “Not spam” to run its follow-ups.
inbox-error-no-place = This submission stays spam: the form or its option is full, or another submission has the same value. Free a place first.
inbox-error-changed-meanwhile = Somebody changed this submission after your page was shown, so that press did nothing.
inbox-error-already-taken = { $name } has already taken this lead.
inbox-error-owner-unknown = No login of that name may handle this form. Nothing was changed.
inbox-error-tag-invalid = A tag takes 1 to { $limit } characters on one line.
inbox-error-too-many-tags = A submission takes at most { $limit } tags. Remove one first.
inbox-error-note-invalid = A note takes 1 to { $limit } characters.
inbox-error-request-invalid = The request cannot be read: { $cause }
inbox-error-sign-in-needed = Please sign in.
inbox-error-token-needed = Send the header “Authorization: Bearer” with a token from “onceform token add”.
inbox-error-role-too-low = This takes the role “{ $role }”. Nothing was changed.
inbox-error-form-not-yours = You may edit only the forms that this login or token is limited to.
inbox-error-form-unknown = There is no such form.
inbox-error-form-in-config = This form is in the config file, and can be changed only there.
inbox-error-id-taken = This id has submissions of an earlier form. Only an admin of all forms can restore it.
inbox-error-if-match-needed = This form exists. To change it, send its ETag as If-Match.
inbox-error-form-changed = The form has changed since you read it, so nothing was saved. Read it again.
inbox-error-form-invalid = The form has mistakes, so nothing was saved.
inbox-error-sealing-key-missing = The form’s secrets cannot be sealed, so nothing was saved: { $cause }
inbox-error-too-many-exports = { $limit } exports are being downloaded, which is the limit. Please try again when one has ended.
inbox-error-too-large = A form takes at most { $limit } KiB.
inbox-error-cross-site = This did not come from a page of the inbox, so nothing was changed. If it did, set public_url to the address in your browser.
inbox-error-wrong-password = The name or the password is wrong.
inbox-error-too-many-tries = Too many wrong tries. Please wait 15 minutes.
inbox-error-name-invalid = A name takes 1 to { $limit } characters on one line, without round brackets.
inbox-error-password-too-short = A password takes at least { $limit } characters.
inbox-error-link-spent = This link is used up or has expired. Sign in, or make a login with “onceform staff add”.
inbox-error-unavailable = The database is not answering. Please try again in a moment.

## Backups and the certificate

inbox-backup-done = The last good backup is from { $value }.
inbox-backup-none = No backup has been made yet.
inbox-backup-failed = The backup failed at { $value }. On the server, “onceform doctor” names the cure.
inbox-backup-off = This server makes no backups of its own. The config file’s [backup] turns them on.
inbox-certificate-failed = The HTTPS certificate could not be renewed.
