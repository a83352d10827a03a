## The hosted pages, and what /f/ says to visitors.

page-no-form = フォームが見つかりません
page-required = 必須
page-choose = 選択してください
page-ticked = はい
page-link = 内容を読む
page-length-hint = { $limit }文字以内でご入力ください。
page-one-of-hint = { $labels } のいずれかをご入力ください。
page-only-if = { $conditions }の場合のみご入力ください。
page-condition = 「{ $label }」が{ $values }
page-condition-empty = 未入力
page-condition-ticked = チェックあり
page-option-full = { $option }（満席）
page-progress = ステップ { $step } / { $steps }
page-file-types-hint = 形式：{ $types }。
page-file-hint = { $size } まで。
page-files-hint = { $limit }個、合計 { $size } まで。
page-megabytes = MB
page-kilobytes = KB
page-label-name = お名前
page-label-email = メールアドレス
page-label-message = お問い合わせ内容
page-labelled = { $label }：{ $text }

page-button-send = 送信する
page-button-next = 次へ
page-button-back = 戻る
page-button-review = 入力内容を確認する
page-button-edit = 戻って修正する
page-button-resend = 再送信する
page-button-send-as-new = 新しく送信する

page-review-heading = 入力内容のご確認
page-review-hint = 内容をお確かめのうえ、下のボタンで送信してください。
page-files-lost = 添付ファイルはこのページに引き継がれません。お手数ですが、次のファイルをもう一度添付してください。
page-attach-again = もう一度添付してください：
page-files-dropped = 次のファイルは受け付けられませんでした。
page-without-files = 添付し直していないファイルは送らない
page-captcha-needs-scripts = このフォームの自動送信対策には JavaScript が必要です。有効にしてから送信してください。

page-cannot-open = ただいまフォームを表示できません。しばらくしてから、もう一度お試しください。
page-sign-in = このフォームのご利用にはログインが必要です。
page-earlier-version = このフォームからは別の内容をすでに受け付けています。今回の内容も送る場合は、別件として新しく送信してください。
page-same-again =
    同じ内容をすでに受け付けております。再送信の必要はありません。

    受付日時：{ $time }
    受付番号：{ $receipt }

    もう1件として送る場合は、新しく送信してください。
page-erased = このフォームから以前に送信された内容は、すでに削除されています。今回の内容は、別件として新しく送信できます。
page-key-renewed = 内容をお確かめのうえ、このページから送信してください。
page-partly-read = 内容の一部を読み取れませんでした。ブラウザーの「戻る」で、入力した内容に戻れます。
page-unconfirmed = 送信結果を確認できませんでした。再送信してください。二重に届くことはありません。

page-received-heading = 送信が完了しました
page-received = ご送信ありがとうございます。内容を受け付けました。
page-replayed-heading = すでに受付済みです
page-replayed = この内容はすでに受け付けております。二重には送信されていませんので、ご安心ください。
page-receipt-code = お問い合わせ番号
page-receipt-id = 受付番号
page-receipt-time = 受付日時
page-receipt-hint = この件についてご連絡いただく際は、お問い合わせ番号をお知らせください。
page-receipt-unknown = このアドレスに該当する受付はありません。
page-day-format = %Y年%-m月%-d日
page-time-format = %Y年%-m月%-d日 %H:%M %Z
