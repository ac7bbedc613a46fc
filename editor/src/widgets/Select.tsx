import { sameWord, title } from '../model/json';

interface Props {
  label: string;
  value: string | undefined;
  options: readonly string[];
  onChange: (value: string) => void;
  /** How an option reads; as a keyword of the format, by default. */
  describe?: (option: string) => string;
}

/** One of some words. A value that is none of them is shown too, so that the form never hides what the file says. */
export function Select({ label, value = '', options, onChange, describe = title }: Props) {
  const known = options.find((option) => sameWord(option, value));
  return (
    <select
      className="input"
      aria-label={label}
      value={known ?? value}
      onChange={({ target }) => onChange(target.value)}
    >
      {known === undefined && <option disabled>{value}</option>}
      {options.map((option) => (
        <option key={option} value={option}>
          {describe(option)}
        </option>
      ))}
    </select>
  );
}
