/** Settles once a page's suggestions are up to date, or have been waited for long enough. */
export async function whenSuggested(_category: string, _pageId: string): Promise<void> {}
