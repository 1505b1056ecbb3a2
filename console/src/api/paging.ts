import { keepPreviousData, useInfiniteQuery, type QueryKey } from "@tanstack/react-query";
import { body } from "./client";

interface Page<Item> {
  items: Item[];
  next?: string | null;
}

type PageCall<Item> = (cursor: string | undefined) => Promise<{ data?: Page<Item> }>;

const POLL_MS = 2000;

interface Options<Item> {
  refetchInterval?: number | false;
  /** Reads the list again and again for as long as this holds. */
  pollsWhile?: (items: Item[]) => boolean;
  enabled?: boolean;
  /** Goes on showing the last list while that of a new key loads, as a search should. */
  keepsPrevious?: boolean;
}

/** A list that grows page by page. Its `data` is all the items so far, and `More` fetches further ones. */
export function usePaged<Item>(
  queryKey: QueryKey,
  call: PageCall<Item>,
  { keepsPrevious, pollsWhile, ...options }: Options<Item> = {},
) {
  return useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => body(call(pageParam)),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next ?? undefined,
    select: (data) => data.pages.flatMap((page) => page.items),
    placeholderData: keepsPrevious ? keepPreviousData : undefined,
    refetchInterval: ({ state: { data } }) => data && pollsWhile?.(data.pages.flatMap((page) => page.items)) && POLL_MS,
    ...options,
  });
}

export async function allPages<Item>(call: PageCall<Item>): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await body(call(cursor));
    items.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor);
  return items;
}
