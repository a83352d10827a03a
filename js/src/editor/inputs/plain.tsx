// Inputs of one plain value.

import { draft } from "../draft.js";
import { asList, asText, SEALED, type Value } from "../model/spec.js";
import { unlessEmpty } from "../model/uses.js";
import { start } from "../server.js";
import { choiceName, say } from "../words.js";
import { readCount, useTyped, type Control } from "./control.js";

const VERBATIM = { autocomplete: "off", autocapitalize: "none", spellcheck: false } as const;

export function Line(control: Control) {
  const typed = useTyped(control, (text) => text.trim() || undefined, asText(control.value));
  return <input {...control.aria} {...VERBATIM} {...typed} placeholder={control.example} />;
}

export function Count(control: Control) {
  const typed = useTyped(control, readCount, asText(control.value));
  return <input {...control.aria} {...typed} class="short" inputMode="numeric" placeholder={control.example} />;
}

export function Scalar(control: Control) {
  const read = (text: string): Value => (/^(0|-?[1-9]\d{0,14})$/.test(text) ? Number(text) : text);
  return <input {...control.aria} {...VERBATIM} {...useTyped(control, read, asText(control.value))} />;
}

export function Lines(control: Control) {
  const read = (text: string) => unlessEmpty(text.split("\n").flatMap((line) => line.trim() || []));
  const typed = useTyped(control, read, asList(control.value).map(asText).join("\n"));
  return <textarea {...control.aria} {...VERBATIM} {...typed} rows={2} placeholder={control.example} />;
}

export function Moment(control: Control) {
  const written = asText(control.value).replace(" ", "T");
  const [zone, ownZone] = [
    asText(draft.spec.time_zone ?? start.timeZone),
    Intl.DateTimeFormat().resolvedOptions().timeZone,
  ];
  // A day alone, or a time with its offset, has come through the API.
  if (!/^(\d+-\d\d-\d\dT\d\d:\d\d)?$/.test(written)) return <Line {...control} />;
  return (
    <div class="beside">
      <input
        {...control.aria}
        type="datetime-local"
        value={written}
        onChange={({ currentTarget }) => control.set(currentTarget.value.replace("T", " ") || undefined)}
      />
      <span class="hint">{zone}</span>
      {zone !== ownZone && <Small onClick={() => draft.set(["time_zone"], ownZone)}>{say("use-zone", ownZone)}</Small>}
    </div>
  );
}

export function Colour({ aria, value, set }: Control) {
  const colour = asText(value ?? "#2457c5").replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
  return (
    <div class="beside">
      <input {...aria} type="color" value={colour} onInput={({ currentTarget }) => set(currentTarget.value)} />
      {value && <Small onClick={() => set()}>{say("reset")}</Small>}
    </div>
  );
}

export function Secret(control: Control & { isMadeUp?: boolean }) {
  const { value, set, aria, isMadeUp } = control;
  if (value === SEALED) {
    return (
      <div class="beside">
        <input {...aria} readOnly value={say("secret-saved")} />
        <Small onClick={() => set("")}>{say("replace")}</Small>
      </div>
    );
  }
  return (
    <div class="beside">
      <Line {...control} />
      {isMadeUp && <Small onClick={() => set(newSigningSecret())}>{say("secret-make")}</Small>}
      {value === "" && (control.path.length === 1 || control.path.at(-1) === "second_secret") && (
        <Small onClick={() => set()}>{say("remove")}</Small>
      )}
    </div>
  );
}

export function newSigningSecret(): string {
  return `whsec_${btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))))}`;
}

/** A value that is not among the choices stays on show. */
export function Choice({ aria, value, set, choices }: Control & { choices: [value: string, name: string][] }) {
  const written = asText(value);
  const all = choices.some(([each]) => each === written) ? choices : [...choices, [written, written]];
  return (
    <select {...aria} value={written} onChange={({ currentTarget }) => set(currentTarget.value || undefined)}>
      {all.map(([each, name]) => (
        <option key={each} value={each}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function MailAccount(control: Control) {
  const accounts = draft.standing.mailAccounts;
  const named = accounts.flatMap((name): [string, string][] => (name ? [[name, name]] : []));
  const isOnlyOne = accounts.length === 1 && !control.value;
  const usual = accounts.includes(null) ? say("mail-of-server") : isOnlyOne && accounts[0];
  const choices = isOnlyOne ? [] : named;
  const leave = (event: Event) => {
    event.preventDefault();
    void draft.save().then(() => location.assign(address));
  };
  const address = `${start.root}/admin/mail?form=${start.id}`;
  return (
    <div class="beside">
      <Choice {...control} choices={[["", usual || choiceName("account")], ...choices]} />
      <a class={accounts.length ? "button" : "button primary"} href={address} onClick={leave}>
        {say(accounts.length ? "mail-accounts" : "mail-set-up")}
      </a>
    </div>
  );
}

export function Small({ label, ...props }: { label?: string; children: string; disabled?: boolean; onClick(): void }) {
  return <button type="button" class="button small" aria-label={label} title={label} {...props} />;
}

/** Removes a row. The next one moves under the pointer, so the second half of a double click counts for nothing. */
export function Cross({ name, remove }: { name: string; remove: () => void }) {
  const label = `${say("remove")}: ${name}`;
  return (
    <button
      type="button"
      class="button small"
      aria-label={label}
      title={label}
      onClick={({ detail }) => detail < 2 && remove()}
    >
      ✕
    </button>
  );
}
