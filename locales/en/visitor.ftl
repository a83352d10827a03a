## The hosted pages, and what /f/ says to visitors. The script's own few texts are in js/src/script/texts.ts.

page-no-form = Form not found
page-required = Required
page-choose = Choose…
page-ticked = Yes
page-link = Read
page-length-hint = Up to { $limit } { $limit ->
        [one] character
       *[other] characters
    }.
page-one-of-hint = Give at least one: { $labels }.
page-only-if = Only if { $conditions }.
page-condition = “{ $label }” is { $values }
page-condition-empty = left empty
page-condition-ticked = ticked
page-option-full = { $option } (full)
page-progress = Step { $step } of { $steps }
page-file-types-hint = Types: { $types }.
page-file-hint = Up to { $size }.
page-files-hint = Up to { $limit } { $limit ->
        [one] file
       *[other] files
    }, { $size } in all.
page-megabytes = MB
page-kilobytes = KB
page-label-name = Name
page-label-email = Email
page-label-message = Message
page-labelled = { $label }: { $text }

page-button-send = Send
page-button-next = Next
page-button-back = Back
page-button-review = Review
page-button-edit = Back to editing
page-button-resend = Send again
page-button-send-as-new = Send as a new message

page-review-heading = Check your message
page-review-hint = If all is right, send it with the button below.
page-files-lost = Your browser cannot carry files over to this page. Please attach these again:
page-attach-again = Attach again:
page-files-dropped = These files could not be taken:
page-without-files = Leave out the files that I have not attached again
page-captcha-needs-scripts = This form’s check for robots needs JavaScript. Please turn it on to send the form.

page-cannot-open = This form cannot be opened right now. Please try again in a moment.
page-sign-in = Please sign in to use this form.
page-earlier-version = An earlier version of this form has already arrived. To send this one as well, send it as a new message.
page-same-again =
    We have already received this same message, so there is nothing more to do.

    Received: { $time }
    Receipt: { $receipt }

    If you do want it to arrive twice, send it as a new message.
page-erased = This form was sent before, and that message has since been erased. You can send this one as a new message.
page-key-renewed = Please check your message and send it from this page.
page-partly-read = We could not read all of it. Your browser’s Back button returns to everything that you typed.
page-unconfirmed = We could not confirm that your message arrived. Send it again: it will not arrive twice.

page-received-heading = Thank you
page-received = We have received your message.
page-replayed-heading = Already received
page-replayed = We had already received this message, so it was not sent twice.
page-receipt-code = Short code
page-receipt-id = Receipt
page-receipt-time = Received
page-receipt-hint = Quote the short code if you contact us about your message.
page-receipt-unknown = There is no receipt at this address.
# Two strftime patterns.
page-day-format = %-d %b %Y
page-time-format = %-d %B %Y, %H:%M %Z
