## Why a post was refused. `refusal-` messages are named for the API's codes.

refusal-key_missing = 送信キーがありません。UUID などのランダムな値を Idempotency-Key ヘッダーまたは _key フィールドで送ってください。
refusal-key_invalid = 送信キーは 8〜255 文字の半角英数字・記号で指定してください。すべてゼロの UUID は使えません。
refusal-body_invalid = 送信内容を最後まで読み取れませんでした。
refusal-sign_in_required = ログインしてから、もう一度送信してください。
refusal-origin_refused = このサイトからの送信は受け付けていません。フォームの管理者は allowed_origins にサイトを追加できます。
refusal-secret_invalid = フォームの共有シークレットがないか、正しくありません。
refusal-challenge_failed = ロボットではないことを確認できませんでした。確認を済ませてから、もう一度送信してください。
refusal-form_unknown = このアドレスにフォームはありません。
refusal-too_slow = 送信に時間がかかりすぎました。もう一度送信してください。
refusal-key_reused = 同じ送信キーで、別の内容をすでに受け付けています。この内容も送る場合は、新しいキーで送信してください。
refusal-submission_erased = この送信内容は以前に受け付けましたが、すでに消去されています。
refusal-form_closed = このフォームの受付は終了しました。
refusal-form_full = 定員に達したため、受付を終了しました。
refusal-too_large = 送信内容が大きすぎます。
refusal-media_type_unsupported = Content-Type には application/json、application/x-www-form-urlencoded、multipart/form-data のいずれかを指定してください。
refusal-fields_invalid = 入力内容をご確認ください。
refusal-rate_limited = 短時間に送信が集中しています。しばらく待ってから、もう一度送信してください。
refusal-unavailable = ただいま受付を確認できません。少し待ってから、もう一度送信してください。

cause-key-not-uuid = このフォームの送信キーは、0b0e6c1e-6f0c-4a39-9d53-5b1f2f6c7a10 のようなハイフン付きの UUID で指定してください。
cause-not-open-yet = 受付開始は { $time } です。
cause-other-user = この内容は別のアカウントで入力されました。そのアカウントでログインしてから送信してください。
cause-json-syntax = JSON の形式が正しくありません（{ $line } 行 { $column } 列）。
cause-json-not-object = 本文は、各フィールドをメンバーとする JSON オブジェクトにしてください。
cause-json-as-form = JSON がフォーム形式として送られています。Content-Type を application/json にしてください。
cause-multipart = multipart の本文が壊れているか途中で切れています。または boundary が Content-Type と一致しません。
cause-unnamed = フィールド名のない値があります。
cause-charset-unknown = charset に不明な文字コードが指定されています。utf-8、shift_jis、windows-1251 などを指定してください。
cause-charset-mismatch = 文字列を { $encoding } として読み取れません。Content-Type の charset、_charset_ フィールド、またはフォームの charset 設定で文字コードを指定してください。
cause-cursor = before には前のページの next の値を、limit には 1〜{ $limit } の数を指定してください。
cause-fields-size = 入力内容が大きすぎます。上限は { $limit } です。
cause-attachments-size = ファイルが大きすぎます。上限は合計 { $limit } です。
cause-fields = 項目が多すぎます。上限は { $limit } 個です。
cause-values = 値が多すぎます。上限は { $limit } 個です。
cause-attachments = ファイルが多すぎます。上限は { $limit } 個です。
cause-name-length = フィールド名またはファイル名が長すぎます。上限は { $limit } バイトです。
cause-json-depth = JSON の入れ子が深すぎます。上限は { $limit } 階層です。

## Errors beside a field, named for their codes.

field-required = この項目は必須です。
field-one_of_required = 次のいずれかを入力してください：{ $labels }
field-empty = 何も入力されていません。いずれかの項目を入力してください。
field-too_short = { $limit } 文字以上で入力してください。
field-too_long = { $limit } 文字以内で入力してください。
field-email_invalid = メールアドレスを name@example.com の形式で入力してください。
field-email_incomplete = @ より後ろが途中までです。.jp や .com まで入力してください。
field-email_mixed = アドレス中の「{ $letter }」は英字ではありません。半角英字で入力し直してください。
field-tel_invalid = 電話番号を 03-1234-5678 のように入力してください。
field-tel_incomplete = 電話番号の桁が足りません。
field-url_invalid = URL を example.com のように入力してください。
field-number_invalid = 12 や 3.5 のような数値を入力してください。
field-number_ambiguous = { $first } とも { $second } とも読めます。どちらかを入力してください。
field-below_min = { $limit } 以上の数を入力してください。
field-above_max = { $limit } 以下の数を入力してください。
field-date_invalid = 日付を 2027-03-31 の形式で入力してください。
field-date_ambiguous = { $first } とも { $second } とも読めます。年・月・日の順に入力してください。
field-time_invalid = 時刻を 09:30 の形式で入力してください。
field-too_early = { $limit }以降を入力してください。
field-too_late = { $limit }以前を入力してください。
field-katakana_invalid = カタカナで入力してください（例：ヤマダ タロウ）。
field-postal_code_jp_invalid = 郵便番号を 100-0001 のように 7 桁で入力してください。
field-postal_code_ru_invalid = 郵便番号を 101000 のように 6 桁で入力してください。
field-pattern_mismatch = 指定の形式で入力してください。
field-not_same = 「{ $label }」と同じ内容を入力してください。
field-choice_invalid = 選択肢の中から選んでください。
field-option_full = 「{ $option }」は定員に達しました。ほかの選択肢をお選びください。
field-already_used = この内容ではすでにお申し込みをいただいています。
field-one_value_only = この項目に指定できるのは 1 つだけです。
field-file_unexpected = この項目にファイルは添付できません。
field-file_expected = ファイル名だけが届きました。フォームは multipart/form-data で送信する必要があります。
field-file_type_refused = { $name } は添付できません。次の形式のファイルを添付してください：{ $types }
field-file_missing = { $names } をもう一度添付するか、添付しない場合はボタンの上のチェックを入れてください。

# A form's own message.
verbatim = { $text }

file-type-image = 画像
file-type-audio = 音声
file-type-video = 動画
file-type-text = テキスト
