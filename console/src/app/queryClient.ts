import { MutationCache, QueryClient } from "@tanstack/react-query";
import { isPassing } from "../api/problem";
import { toast } from "../ui/toasts";

export const queryClient = new QueryClient({
  defaultOptions: {
    // An instance on this machine answers while the browser believes that it is offline.
    queries: { networkMode: "always", retry: (failures, error) => failures < 2 && isPassing(error) },
    mutations: { networkMode: "always" },
  },
  mutationCache: new MutationCache({
    onError: (error, _variables, _context, mutation) => {
      if (!mutation.meta?.showsError) toast(error.message, "bad");
    },
  }),
});
