## The hosted pages, and what /f/ says to visitors.

page-no-form = Форма не найдена
page-required = Обязательно
page-choose = Выберите…
page-ticked = Да
page-link = Прочитать
page-length-hint = Не более { $limit } { $limit ->
        [one] символа
       *[other] символов
    }.
page-one-of-hint = Достаточно одного из полей: { $labels }.
page-only-if = Только если { $conditions }.
page-condition = «{ $label }» — { $values }
page-condition-empty = не заполнено
page-condition-ticked = отмечено
page-option-full = { $option } (мест нет)
page-progress = Шаг { $step } из { $steps }
page-file-types-hint = Типы: { $types }.
page-file-hint = Не более { $size }.
page-files-hint = Не более { $limit } { $limit ->
        [one] файла
       *[other] файлов
    }, всего до { $size }.
page-megabytes = МБ
page-kilobytes = КБ
page-label-name = Имя
page-label-email = Электронная почта
page-label-message = Сообщение
page-labelled = { $label }: { $text }

page-button-send = Отправить
page-button-next = Далее
page-button-back = Назад
page-button-review = Проверить данные
page-button-edit = Вернуться и исправить
page-button-resend = Отправить ещё раз
page-button-send-as-new = Отправить как новую заявку

page-review-heading = Проверьте данные
page-review-hint = Если всё верно, отправьте заявку кнопкой ниже.
page-files-lost = Браузер не переносит файлы на эту страницу. Пожалуйста, прикрепите их ещё раз:
page-attach-again = Прикрепите ещё раз:
page-files-dropped = Эти файлы принять не удалось:
page-without-files = Не отправлять файлы, которые не прикреплены заново
page-captcha-needs-scripts = Для защиты от роботов этой форме нужен JavaScript. Включите его, чтобы отправить заявку.

page-cannot-open = Сейчас форма недоступна. Попробуйте открыть её чуть позже.
page-sign-in = Чтобы воспользоваться этой формой, войдите в аккаунт.
page-earlier-version = Мы уже получили из этой формы другой вариант заявки. Чтобы отправить и этот, отправьте его как новую заявку.
page-same-again =
    Такую же заявку мы уже получили, больше ничего делать не нужно.

    Получена: { $time }
    Номер заявки: { $receipt }

    Если нужна вторая такая же, отправьте её как новую заявку.
page-erased = Заявка, отправленная из этой формы раньше, удалена. Эти данные можно отправить как новую заявку.
page-key-renewed = Проверьте данные и отправьте заявку с этой страницы.
page-partly-read = Не все данные удалось прочитать. Кнопка «Назад» в браузере вернёт вас ко всему, что вы ввели.
page-unconfirmed = Не удалось проверить, дошла ли заявка. Отправьте ещё раз: дубля не будет.

page-received-heading = Спасибо!
page-received = Мы получили вашу заявку.
page-replayed-heading = Заявка уже получена
page-replayed = Эту заявку мы уже получили, повторно она не отправлена.
page-receipt-code = Короткий номер
page-receipt-id = Номер заявки
page-receipt-time = Получена
page-receipt-hint = Назовите короткий номер, если будете связываться с нами по этой заявке.
page-receipt-unknown = По этому адресу заявки нет.
page-day-format = %d.%m.%Y
page-time-format = %d.%m.%Y, %H:%M %Z
