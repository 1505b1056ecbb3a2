import { createBrowserRouter, type RouteObject } from "react-router";
import { Waiting } from "../ui/states";
import { Guarded } from "./Guarded";
import { instancePages, projectPages, type PageEntry } from "./pages";
import { NoSuchPage, PageFailure } from "./PageFailure";
import { Shell } from "./Shell";
import { Start } from "./Start";

function routeOf(page: PageEntry): RouteObject {
  return {
    ...(page.path ? { path: page.path } : { index: true }),
    errorElement: <PageFailure />,
    lazy: async () => {
      const { default: Content } = await page.load();
      return {
        element: (
          <Guarded page={page}>
            <Content />
          </Guarded>
        ),
      };
    },
  };
}

export const router = createBrowserRouter([
  {
    element: <Shell />,
    errorElement: <PageFailure />,
    hydrateFallbackElement: <Waiting />,
    children: [
      { path: "/", element: <Start /> },
      { path: "/projects", element: <Start /> },
      { path: "/projects/:project", children: projectPages.map(routeOf) },
      { path: "/admin", children: [{ index: true, element: <Start /> }, ...instancePages.map(routeOf)] },
      { path: "*", element: <NoSuchPage /> },
    ],
  },
]);
