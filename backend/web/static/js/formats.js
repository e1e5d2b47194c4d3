/** Values as Brazilians write them. Past the reply's legend there are no types, so doubt leaves a value as it is. */

const LOCALE = "pt-BR";
const CODE_WORDS = /\b(id|cod|codigo|code|chave|sku|ean|cep|cpf|cnpj|telefone|matricula|protocolo|versao)\b/;
const YEAR_WORDS = /\b(ano|year|safra|exercicio)\b/;
const QUANTITY_WORDS =
  /\b(quantidade|qtde?|contagem|count|total|soma|sum|media|avg|valor|vlr?|preco|saldo|faturamento|receita|peso)\b/;
const ISO_MOMENT =
  /^(\d{4})-(0[1-9]|1[0-2])(?:-([0-3]\d)(?:[T ](\d\d:\d\d)(:\d\d)?(?:\.\d+)?(Z|[+-][\d:]+)?)?)?$/;
const MOST_STORED_DECIMALS = 6; // More than these come from a division, and are rounded.
const NOISE_IN_MONEY = 1e-7; // A balance of zero can come as -5e-17.

export const count = (number) => number.toLocaleString(LOCALE);
export const counted = (number, one, many) => `${count(number)} ${number === 1 ? one : many}`;
export const percentage = (share) => `${Math.floor(share * 100)}%`;
export const moment = (iso) =>
  new Date(iso).toLocaleString(LOCALE, { dateStyle: "short", timeStyle: "short" });
export const isNumber = (value) => typeof value === "number" || typeof value === "bigint";

export function duration(ms) {
  return ms < 1000
    ? `${Math.round(ms)} ms`
    : `${(ms / 1000).toLocaleString(LOCALE, { maximumFractionDigits: 1 })} s`;
}

/** A column's name in words. Names seldom have accents, so it borrows those of `prose` that says the same. */
export function heading(column, prose) {
  const spellings = new Map(
    prose
      .toLowerCase()
      .match(/\p{L}{3,}/gu)
      ?.map((word) => [unaccented(word), word]),
  );
  const words = column
    .split("_")
    .map((word) => spellings.get(word) ?? word.replace(/cao$/, "ção").replace(/ao$/, "ão"))
    .join(" ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** The function that writes each value of one of the reply's columns. */
export function formatterFor({ data, legend, y_axis: measures }, column) {
  const { currency, meanings } = legend[column] ?? {};
  const values = data.map((row) => row[column]);
  const [words, meaningOf] = [wordsOf(column), new Map(meanings)];
  const isMeasure = measures?.includes(column);
  const isCode = !isMeasure && CODE_WORDS.test(words);
  const decimals = values.filter(isNumber).reduce((most, value) => Math.max(most, decimalsOf(value)), 0);
  const isNamedQuantity = QUANTITY_WORDS.test(words) && !YEAR_WORDS.test(words) && !isCode;
  const isQuantity = isMeasure || isNamedQuantity || (decimals > 0 && !isCode);
  return (value) => {
    if (value === null || value === undefined) return "—";
    if (meaningOf.has(value)) return meaningOf.get(value);
    if (currency && isNumber(value)) return money(value, currency, decimals);
    if (typeof value === "boolean") return value ? "sim" : "não";
    if (typeof value === "object") return JSON.stringify(value, withoutBigInts);
    if (isNumber(value)) return isQuantity ? quantity(value, decimals) : String(value);
    return isCode ? value : calendar(value);
  };
}

function wordsOf(column) {
  const parted = column.replace(/([a-z])([A-Z])/g, "$1 $2").replaceAll("_", " ");
  return unaccented(parted).toLowerCase();
}

const unaccented = (text) => text.normalize("NFD").replace(/\p{M}/gu, "");
const withoutBigInts = (_key, value) => (typeof value === "bigint" ? String(value) : value);

function decimalsOf(value) {
  if (typeof value === "bigint" || Number.isInteger(value)) return 0;
  const digits = String(value);
  return digits.includes("e") ? Infinity : digits.split(".")[1].length;
}

function quantity(value, decimals) {
  const isRounded = decimals > MOST_STORED_DECIMALS;
  if (isRounded && value && Math.abs(Number(value)) < 1) {
    return value.toLocaleString(LOCALE, { maximumSignificantDigits: 3 });
  }
  const digits = isRounded || decimals === 1 ? 2 : decimals;
  return value.toLocaleString(LOCALE, { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** Cents, or the further places that a price is stored with. */
function money(value, currency, decimals) {
  const amount = value < 0 ? -value : value;
  const isComputed = decimals > MOST_STORED_DECIMALS;
  const isBelowACent = amount > NOISE_IN_MONEY && amount < 0.01;
  const digits = quantity(amount, isComputed && !isBelowACent ? 2 : Math.max(2, decimals));
  return `${value < -NOISE_IN_MONEY ? "-" : ""}${currency}\u00a0${digits}`;
}

/** Rearranges the text itself: a `Date` would move it to the browser's time zone, and often to the day before. */
function calendar(text) {
  const [isMoment, year, month, day, time, seconds = "", zone] = ISO_MOMENT.exec(text) ?? [];
  if (!isMoment) return text;
  const clock = time && (seconds === ":00" ? time : time + seconds);
  const date = [day, month, year].filter(Boolean).join("/");
  return [date, clock, zone && `UTC${zone.replace(/^Z$|^\+00(:00)?$/, "")}`].filter(Boolean).join(" ");
}
