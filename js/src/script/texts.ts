// What the script must say without the server's help. Everything else is worded in locales/.

const en = {
  sending: "Sending…",
  receipt: "Receipt: ",
  notSent: "Your message was not sent.",
  offline: "Not sent yet: you are offline. Your text is kept.",
  unknown: "We could not confirm that your message arrived. Send it again: it will not arrive twice.",
  files: "We could not confirm that your message arrived. Attach these files and send it again: ",
  edited: "Your later changes were not sent.",
  resend: "Send again",
  sendAsNew: "Send as a new message",
};

const ja: typeof en = {
  sending: "送信中…",
  receipt: "受付番号：",
  notSent: "送信できませんでした。",
  offline: "オフラインのため未送信です。入力内容は残っています。",
  unknown: "送信結果を確認できませんでした。再送信してください。二重に届くことはありません。",
  files: "送信結果を確認できませんでした。次のファイルを添付して再送信してください：",
  edited: "送信後の変更は届いていません。",
  resend: "再送信する",
  sendAsNew: "新しく送信する",
};

const ru: typeof en = {
  sending: "Отправляем…",
  receipt: "Номер заявки: ",
  notSent: "Заявка не отправлена.",
  offline: "Заявка не отправлена: нет сети. Текст сохранён.",
  unknown: "Не удалось проверить, дошла ли заявка. Отправьте ещё раз: дубля не будет.",
  files: "Не удалось проверить, дошла ли заявка. Прикрепите файлы и отправьте ещё раз: ",
  edited: "Последние изменения не отправлены.",
  resend: "Отправить ещё раз",
  sendAsNew: "Отправить как новую заявку",
};

export function textsFor(pageLanguage: string): typeof en {
  const language = pageLanguage || navigator.language;
  return /^ja\b/i.test(language) ? ja : /^ru\b/i.test(language) ? ru : en;
}
