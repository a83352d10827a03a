## Everywhere

inbox-language = Русский
inbox-title = Входящие
inbox-overview = Обзор
inbox-sections = Разделы
inbox-to-inbox = Назад во входящие
inbox-failure = Не получилось
inbox-short-time-format = %d.%m, %H:%M
inbox-old-time-format = %d.%m.%Y, %H:%M
inbox-day-format = %d.%m

## Signing in

inbox-sign-in = Войти
inbox-sign-out = Выйти
inbox-set-up = Создать первую учётную запись
inbox-set-up-intro = Этой учётной записи будут видны заявки всех форм.
inbox-change-password = Сменить пароль
inbox-name = Логин
inbox-password = Пароль
inbox-new-password = Новый пароль
inbox-password-hint = Не короче { $value } символов.
inbox-forgot = Забыли пароль?

## The list

inbox-search = Найти
inbox-search-hint = Имя, телефон, текст или номер
inbox-filters = Фильтры
inbox-form = Форма
inbox-all-forms = Все формы
inbox-from = С
inbox-to = По
inbox-only-trouble = Только со сбоями доставки
inbox-apply = Применить
inbox-clear = Сбросить
inbox-all = Все
inbox-status = Статус
inbox-status-new = Новая
inbox-status-in-progress = В работе
inbox-status-done = Готово
inbox-status-spam = Спам
inbox-untitled = Без текста
inbox-none-yet = Заявок пока нет.
inbox-get-snippet = Добавить форму на сайт
inbox-none-found = Ничего не найдено.
inbox-none-yet-found = Пока ничего. Поиск можно продолжить среди более ранних заявок.
inbox-newest = К новым
inbox-older = Более ранние
inbox-export = Экспорт
inbox-format-xlsx = Excel (.xlsx)
inbox-format-csv = CSV
inbox-format-jsonl = JSON Lines
inbox-in-trouble = Отправок, требующих внимания: { $value }
inbox-in-trouble-here = Отправок в этом списке, требующих внимания: { $value }
inbox-failed-here = С ошибкой или в ожидании повтора: { $value }
inbox-unsure-here = Могли дойти, поэтому откройте каждую и решите: { $value }
inbox-waiting-here = Ждут сервис, который не работает, медлит или убран из настроек: { $value }
inbox-show-trouble = Показать
inbox-resend-all = Повторить все неудачные
inbox-resent = Снова поставлено в очередь: { $value }

## One submission

inbox-fields = Содержание заявки
inbox-attachment = Вложение
inbox-kilobytes = { $value } КБ
inbox-megabytes = { $value } МБ
inbox-details = Сведения
inbox-key = Ключ
inbox-unprotected = Без защиты
inbox-unprotected-hint = Заявка пришла без ключа, поэтому повтор стал бы второй заявкой.
inbox-version = Версия формы
inbox-visitor-language = Язык посетителя
inbox-spam-by-honeypot = Заявка отложена как спам: заполнено скрытое поле «{ $value }». Так делают боты, а иногда и автозаполнение браузера.
inbox-spam-by-staff = Заявка помечена как спам. Невыполненные отправки приостановлены.
inbox-release = Не спам: выполнить отправки
inbox-history = Заметки и история
inbox-note = Заметка
inbox-note-hint = Заметки видны только сотрудникам
inbox-add-note = Добавить заметку
inbox-event-status = статус изменён на «{ $value }»
inbox-event-note = заметка
inbox-event-resent = повторная отправка { $value }
inbox-event-confirmed = подтверждена доставка { $value }
inbox-event-dismissed = отменена отправка { $value }
inbox-event-erased = содержимое удалено
inbox-erase = Удалить содержимое заявки
inbox-erase-warning = Поля, файлы и заметки исчезнут навсегда, а ожидающие отправки будут отменены. Копии в почте, чатах и CRM останутся.
inbox-erase-confirm = Удалить навсегда
inbox-erased = Удалённая заявка
inbox-erased-notice = Содержимое удалено. Ключ сохранён, поэтому запоздавший повтор не станет новой заявкой.

## Deliveries

inbox-deliveries = Отправки
inbox-no-deliveries = У этой заявки нет отправок.
inbox-state-pending = Отправляется
inbox-state-retrying = Ждёт повтора
inbox-state-delivered = Доставлено
inbox-state-delayed = Задерживается
inbox-state-partial = Доставлено частично
inbox-state-failed = Не доставлено
inbox-state-unsure = Не подтверждено
inbox-state-held = Приостановлено
inbox-state-cancelled = Отменено
inbox-outcome-delivered = Доставлено
inbox-outcome-not-sent = Не отправлено
inbox-outcome-refused = Отказ
inbox-outcome-unknown = Итог неизвестен
inbox-outcome-cancelled = Отменено
inbox-attempts = Попыток: { $value }
inbox-outside-id = Номер в сервисе: { $value }
inbox-retry-at = Следующая попытка: { $value }
inbox-unsure-hint = Ответ потерялся, так что сообщение могло дойти. Уточните у получателя и выберите действие.
inbox-delayed-hint = Сервис не работает или медленно отвечает. Отправка уйдёт сама, когда он ответит.
inbox-under-way-hint = Попытка уже началась, и ещё может дойти. Результат появится здесь.
inbox-missing-hint = В настройках больше нет отправки «{ $value }», поэтому выполнить её нельзя. Это станет возможно, если вернуть прежнее имя.
inbox-may-have-arrived-hint = Одна из прежних попыток могла дойти.
inbox-erased-unsure-hint = Могло дойти до удаления. Проверьте, не осталась ли копия в сервисе.
inbox-stale-press = Состояние отправки уже изменилось, поэтому последнее нажатие ничего не сделало. Вот как обстоит дело сейчас.
inbox-decision-resend = Отправить снова
inbox-decision-confirm = Оно дошло
inbox-decision-dismiss = Отменить

## The overview

inbox-places-taken = Занято мест
inbox-per-day = Заявки по дням
inbox-today = Сегодня
inbox-last-week = За 7 дней
inbox-last-month = За 30 дней
inbox-in-last-month = За 30 дней: { $value }
inbox-closed = Закрыта
inbox-snippet = Добавить на сайт
inbox-snippet-hint = Вставьте на свою страницу один из вариантов. Щелчок выделяет весь код.
inbox-snippet-embed = Готовая страница во фрейме
inbox-snippet-markup = HTML-код:
inbox-snippet-secret = У этой формы есть секрет: она принимает заявки с сервера, и разместить её на странице нельзя.

## Failures

inbox-error-not-found = Такой заявки, отправки или вложения нет.
inbox-error-submission-erased = Эта заявка удалена.
inbox-error-state-changed = Текущее состояние отправки этого не допускает. Ничего не изменено.
inbox-error-follow-up-missing = В настройках больше нет отправки «{ $name }», поэтому выполнить её нельзя. Ничего не изменено.
inbox-error-still-spam = Заявка помечена как спам, поэтому ничего не изменено. Откройте её и нажмите «Не спам», чтобы выполнить отправки.
inbox-error-no-place = Заявка остаётся в спаме: свободных мест нет или уже есть заявка с такими же данными. Сначала освободите место.
inbox-error-changed-meanwhile = После того как вы открыли страницу, заявку изменили, поэтому нажатие не сработало.
inbox-error-already-taken = Эта заявка уже в работе у сотрудника { $name }.
inbox-error-owner-unknown = Нет сотрудника с таким именем, которому доступна эта форма. Ничего не изменено.
inbox-error-tag-invalid = Метка — это одна строка длиной от 1 до { $limit } символов.
inbox-error-too-many-tags = У заявки может быть не больше { $limit } меток. Сначала снимите одну.
inbox-error-note-invalid = В заметке должно быть от 1 до { $limit } символов.
inbox-error-request-invalid = Не удалось разобрать запрос: { $cause }
inbox-error-sign-in-needed = Войдите, пожалуйста.
inbox-error-token-needed = Передайте в заголовке «Authorization: Bearer» токен, созданный командой «onceform token add».
inbox-error-role-too-low = Для этого нужна роль «{ $role }». Ничего не изменено.
inbox-error-form-not-yours = Можно изменять только формы, которыми ограничен этот логин или токен.
inbox-error-form-unknown = Такой формы нет.
inbox-error-form-in-config = Эта форма описана в файле настроек, и изменить её можно только там.
inbox-error-id-taken = С этим идентификатором остались заявки прежней формы. Восстановить её может только администратор всех форм.
inbox-error-if-match-needed = Такая форма уже есть. Чтобы изменить её, передайте её ETag в If-Match.
inbox-error-form-changed = Форма изменилась после того, как вы её получили, поэтому ничего не сохранено. Получите её заново.
inbox-error-form-invalid = В форме есть ошибки, поэтому ничего не сохранено.
inbox-error-sealing-key-missing = Не удалось зашифровать секреты формы, поэтому ничего не сохранено: { $cause }
inbox-error-too-many-exports = Одновременно можно скачивать не больше { $limit } выгрузок. Повторите, когда одна из них закончится.
inbox-error-too-large = Форма может занимать не больше { $limit } КиБ.
inbox-error-cross-site = Запрос пришёл не со страницы входящих, поэтому ничего не изменено. Если он всё же оттуда, укажите в public_url адрес из браузера.
inbox-error-wrong-password = Неверный логин или пароль.
inbox-error-too-many-tries = Слишком много неудачных попыток. Подождите 15 минут.
inbox-error-name-invalid = Логин — от 1 до { $limit } символов в одну строку, без круглых скобок.
inbox-error-password-too-short = Пароль должен быть не короче { $limit } символов.
inbox-error-link-spent = Ссылка уже использована или устарела. Войдите или создайте учётную запись командой «onceform staff add».
inbox-error-unavailable = База данных не отвечает. Повторите попытку чуть позже.

## Backups and the certificate

inbox-backup-done = Последняя удачная резервная копия: { $value }.
inbox-backup-none = Резервных копий пока нет.
inbox-backup-failed = Резервная копия не создана: { $value }. Что делать, подскажет «onceform doctor» на сервере.
inbox-backup-off = Этот сервер сам не делает резервных копий. Их включает раздел [backup] в файле настроек.
inbox-certificate-failed = Не удалось продлить сертификат HTTPS.
