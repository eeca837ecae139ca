// Numbers, terms and times as people read and type them.

import { language, t } from "./language.js";

const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;

// Making a formatter is slow, so each is made once.
const HOURS = { hour: "2-digit", minute: "2-digit" };
const TODAY = new Intl.DateTimeFormat(locale, HOURS);
const EARLIER = new Intl.DateTimeFormat(locale, { ...HOURS, month: "short", day: "numeric" });
const GROUPED = new Intl.NumberFormat("en", { maximumSignificantDigits: 15 });

/** A value in the mandate's own words and unit, as the agent writes it: "1,150 USD". */
export function showValue(issue, value) {
  if (value == null) return "–";
  if (typeof value === "string") return value;
  const unit = issue.unit ?? "";
  const number = unit !== "" || Math.abs(value) >= 10000 ? GROUPED.format(value) : String(value);
  return unit === "" || unit === "%" ? number + unit : `${number} ${unit}`;
}

export function showSpan(issue) {
  return t("{low} to {high}", {
    low: showValue(issue, issue.low),
    high: showValue(issue, issue.high),
  });
}

/** A typed number, or NaN. Commas must group thousands, so "1,5" is refused and never read as 15. */
export function readNumber(typed) {
  const text = String(typed).normalize("NFKC").replaceAll("。", ".").trim();
  const plain = /^[-+]?((\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?|\.\d+)$/.test(text);
  return plain ? Number(text.replaceAll(",", "")) : NaN;
}

export function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/** A utility out of 100. */
export function points(utility) {
  return Math.round(100 * utility);
}

export function list(items) {
  return items.join(language === "zh" ? "、" : ", ");
}

export function clock(moment) {
  const date = new Date(moment);
  const today = date.toDateString() === new Date().toDateString();
  return (today ? TODAY : EARLIER).format(date);
}

export function day(moment) {
  return new Date(moment).toLocaleDateString(locale, { dateStyle: "medium" });
}
