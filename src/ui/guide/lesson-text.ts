import { useLab } from '../store';

/** The `lang` for an element that holds the lesson's own words. The lab's words around them stay English. */
export const useLessonLang = (): string | undefined => useLab(({ lesson }) => lesson?.lang);
