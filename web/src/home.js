// A club that serves this page answers for this file itself, with true.

export const IS_SERVED_BY_CLUB = false;
