// The content of a form, and its conversions to and from FormData.

export type Value = string | number | boolean | File | null | undefined;
export type Fields = Record<string, Value | Value[]>;

/** Fields that change without the visitor changing anything. The server ignores them too. */
export const NOT_CONTENT = /^(_key|_user|_page|altcha|cf-turnstile-response)$/;

/** Collects FormData by name, leaving out file inputs in which nothing was chosen. */
export function fromFormData(data: FormData): Fields {
  return Object.fromEntries(
    [...new Set(data.keys())].map((name) => {
      const values = data.getAll(name).filter((value) => !isFile(value) || value.name);
      return [name, values.length > 1 ? values : values[0]];
    }),
  );
}

/** Spells fields as a browser would: an unticked box (`false`) is left out. */
export function toFormData(fields: Fields): FormData {
  const data = new FormData();
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values].flat()) {
      if (value != null && value !== false) data.append(name, isFile(value) ? value : String(value));
    }
  }
  return data;
}

export function filesOf(fields: Fields): File[] {
  return Object.values(fields).flat().filter(isFile);
}

export function isFile(value: unknown): value is File {
  return value instanceof File;
}

export function sameContent(one: Fields, other: Fields | undefined): boolean {
  const spell = (fields: Fields | undefined) =>
    JSON.stringify(fields, (name, value: unknown) =>
      NOT_CONTENT.test(name) ? undefined : isFile(value) ? [value.name, value.size, value.lastModified] : value,
    );
  return spell(one) === spell(other);
}
