## Everywhere

inbox-language = 日本語
inbox-title = 受信箱
inbox-overview = 概要
inbox-sections = メニュー
inbox-to-inbox = 受信箱に戻る
inbox-failure = 操作を完了できませんでした
inbox-short-time-format = %-m月%-d日 %H:%M
inbox-old-time-format = %Y/%-m/%-d %H:%M
inbox-day-format = %-m/%-d

## Signing in

inbox-sign-in = ログイン
inbox-sign-out = ログアウト
inbox-set-up = 最初のアカウントを作成
inbox-set-up-intro = このアカウントでは、すべてのフォームの受付内容を確認できます。
inbox-change-password = パスワードを変更
inbox-name = ユーザー名
inbox-password = パスワード
inbox-new-password = 新しいパスワード
inbox-password-hint = { $value } 文字以上で入力してください。
inbox-forgot = パスワードを忘れた場合

## The list

inbox-search = 検索
inbox-search-hint = 名前・電話番号・本文・受付番号
inbox-filters = 絞り込み
inbox-form = フォーム
inbox-all-forms = すべてのフォーム
inbox-from = 開始日
inbox-to = 終了日
inbox-only-trouble = 連携に問題があるもののみ
inbox-apply = 適用
inbox-clear = クリア
inbox-all = すべて
inbox-status = ステータス
inbox-status-new = 未対応
inbox-status-in-progress = 対応中
inbox-status-done = 完了
inbox-status-spam = 迷惑
inbox-untitled = 本文なし
inbox-none-yet = まだ受付はありません。
inbox-get-snippet = サイトにフォームを設置する
inbox-none-found = 該当する受付はありません。
inbox-none-yet-found = ここまでは見つかりませんでした。さらに古い受付を検索できます。
inbox-newest = 最新へ
inbox-older = さらに古い受付
inbox-export = エクスポート
inbox-format-xlsx = Excel（.xlsx）
inbox-format-csv = CSV
inbox-format-jsonl = JSON Lines
inbox-in-trouble = 確認が必要な連携：{ $value }
inbox-in-trouble-here = この一覧で確認が必要な連携：{ $value }
inbox-failed-here = 失敗または再試行待ち：{ $value }
inbox-unsure-here = 届いた可能性があるため、1件ずつ開いて判断してください：{ $value }
inbox-waiting-here = 停止中、応答が遅い、または設定にない送信先を待機中：{ $value }
inbox-show-trouble = 表示する
inbox-resend-all = 失敗した連携をすべて再送
inbox-resent = { $value } 件の再送を開始しました。

## One submission

inbox-fields = 受付内容
inbox-attachment = 添付ファイル
inbox-kilobytes = { $value } KB
inbox-megabytes = { $value } MB
inbox-details = 詳細
inbox-key = キー
inbox-unprotected = 重複防止なし
inbox-unprotected-hint = キーなしで送信されたため、再送信されると別の受付になります。
inbox-version = フォームの版
inbox-visitor-language = 送信者の言語
inbox-spam-by-honeypot = 隠し項目「{ $value }」に入力があったため、迷惑投稿として保留しています。ボットのほか、ブラウザーの自動入力が原因の場合もあります。
inbox-spam-by-staff = 迷惑投稿に設定されています。未送信の連携は保留されます。
inbox-release = 迷惑を解除して連携を実行
inbox-history = メモと履歴
inbox-note = メモ
inbox-note-hint = メモは担当者にのみ表示されます
inbox-add-note = メモを追加
inbox-event-status = ステータスを「{ $value }」に変更
inbox-event-note = メモを追加
inbox-event-resent = { $value } を再送
inbox-event-confirmed = { $value } の到達を確認
inbox-event-dismissed = { $value } を取り消し
inbox-event-erased = 内容を消去
inbox-erase = この受付を消去
inbox-erase-warning = 入力内容・添付ファイル・メモを完全に消去し、未送信の連携を取り消します。メール・チャット・CRM に送信済みの内容は残ります。
inbox-erase-confirm = 完全に消去する
inbox-erased = 消去済みの受付
inbox-erased-notice = 内容は消去されました。キーは残るため、後から再送信されても新しい受付にはなりません。

## Deliveries

inbox-deliveries = 連携
inbox-no-deliveries = この受付に連携はありません。
inbox-state-pending = 送信中
inbox-state-retrying = 再試行待ち
inbox-state-delivered = 送信済み
inbox-state-delayed = 遅延中
inbox-state-partial = 一部のみ送信済み
inbox-state-failed = 送信失敗
inbox-state-unsure = 到達不明
inbox-state-held = 保留
inbox-state-cancelled = 取り消し
inbox-outcome-delivered = 送信済み
inbox-outcome-not-sent = 未送信
inbox-outcome-refused = 拒否
inbox-outcome-unknown = 結果不明
inbox-outcome-cancelled = 取り消し
inbox-attempts = 試行 { $value } 回
inbox-outside-id = 連携先の ID：{ $value }
inbox-retry-at = 次回の試行：{ $value }
inbox-unsure-hint = 応答が途切れたため、届いている可能性があります。送信先を確認してから選択してください。
inbox-delayed-hint = 送信先が停止しているか応答が遅いため、待機しています。復旧すると自動的に送信されます。
inbox-under-way-hint = 送信がすでに始まっていたため、届く可能性があります。結果はここに表示されます。
inbox-missing-hint = 設定に「{ $value }」がなくなったため、送信できません。同じ名前を設定に戻すと送信できます。
inbox-may-have-arrived-hint = 以前の送信が届いている可能性があります。
inbox-erased-unsure-hint = 消去の前に届いた可能性があります。送信先に残っていないか確認してください。
inbox-stale-press = 状態がすでに変わっていたため、最後の操作は反映されていません。現在の状態は次のとおりです。
inbox-decision-resend = 再送する
inbox-decision-confirm = 届いていた
inbox-decision-dismiss = 取り消す

## The overview

inbox-places-taken = 申込数
inbox-per-day = 日別の受付件数
inbox-today = 今日
inbox-last-week = 過去 7 日間
inbox-last-month = 過去 30 日間
inbox-in-last-month = 30 日間で { $value } 件
inbox-closed = 受付終了
inbox-snippet = サイトに設置する
inbox-snippet-hint = いずれか1つをページに貼り付けてください。クリックすると全体が選択されます。
inbox-snippet-embed = フォームのページをそのまま埋め込む
inbox-snippet-markup = HTMLコード：
inbox-snippet-secret = このフォームにはシークレットが設定されています。サーバーからの送信専用のため、ページには設置できません。

## Failures

inbox-error-not-found = 該当する受付・連携・添付ファイルは見つかりません。
inbox-error-submission-erased = この受付は消去されています。
inbox-error-state-changed = 現在の状態ではこの操作はできません。変更は行われていません。
inbox-error-follow-up-missing = 設定に「{ $name }」がなくなったため、送信できません。何も変更されていません。
inbox-error-still-spam = この受付は迷惑に分類されているため、何も変更されていません。連携を実行するには、受付を開いて「迷惑を解除して連携を実行」を押してください。
inbox-error-no-place = 定員に達しているか、同じ内容の受付がほかにあるため、迷惑を解除できません。先に空きを作ってください。
inbox-error-changed-meanwhile = このページを開いた後に他の人が変更したため、操作は行われませんでした。
inbox-error-already-taken = この問い合わせは { $name } さんがすでに担当しています。
inbox-error-owner-unknown = このフォームを担当できるその名前のログインはありません。変更は行われていません。
inbox-error-tag-invalid = タグは1行で、1〜{ $limit }文字にしてください。
inbox-error-too-many-tags = タグは1件につき{ $limit }個までです。先にどれかを外してください。
inbox-error-note-invalid = メモは 1〜{ $limit } 文字で入力してください。
inbox-error-request-invalid = リクエストを読み取れません：{ $cause }
inbox-error-sign-in-needed = ログインしてください。
inbox-error-token-needed = 「onceform token add」で作成したトークンを「Authorization: Bearer」ヘッダーで送信してください。
inbox-error-role-too-low = この操作には「{ $role }」の権限が必要です。何も変更されていません。
inbox-error-form-not-yours = このログインまたはトークンに割り当てられたフォームだけを編集できます。
inbox-error-form-unknown = このフォームは存在しません。
inbox-error-form-in-config = このフォームは設定ファイルで定義されているため、変更はそちらで行ってください。
inbox-error-id-taken = この ID には以前のフォームの受付が残っています。復元できるのは、すべてのフォームの管理者だけです。
inbox-error-if-match-needed = このフォームはすでに存在します。変更するには、ETag を If-Match で送信してください。
inbox-error-form-changed = 読み込んだ後にフォームが変更されたため、保存されていません。もう一度読み込んでください。
inbox-error-form-invalid = フォームに誤りがあるため、保存されていません。
inbox-error-sealing-key-missing = フォームの秘密情報を暗号化できないため、保存されていません：{ $cause }
inbox-error-too-many-exports = 同時にダウンロードできるエクスポートは { $limit } 件までです。いずれかが終わってから、もう一度お試しください。
inbox-error-too-large = フォームの大きさは { $limit } KiB までです。
inbox-error-cross-site = 受信箱のページ以外から送信されたため、変更は行われていません。受信箱から操作した場合は、public_url をブラウザーのアドレスに合わせてください。
inbox-error-wrong-password = ユーザー名またはパスワードが正しくありません。
inbox-error-too-many-tries = 試行回数が上限に達しました。15 分後にもう一度お試しください。
inbox-error-name-invalid = ユーザー名は丸括弧を含まない 1〜{ $limit } 文字で入力してください。
inbox-error-password-too-short = パスワードは { $limit } 文字以上で入力してください。
inbox-error-link-spent = このリンクは使用済みか、有効期限が切れています。ログインするか、「onceform staff add」でアカウントを作成してください。
inbox-error-unavailable = データベースが応答していません。しばらくしてからもう一度お試しください。

## Backups and the certificate

inbox-backup-done = 最後に成功したバックアップ：{ $value }
inbox-backup-none = バックアップはまだありません。
inbox-backup-failed = { $value } にバックアップが失敗しました。サーバーで「onceform doctor」を実行すると対処法がわかります。
inbox-backup-off = このサーバーは自動バックアップを行っていません。設定ファイルの [backup] で有効にできます。
inbox-certificate-failed = HTTPS 証明書を更新できませんでした。
