import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { RouterProvider } from "react-router/dom";
import "./ui/base.css";
import "./ui/controls.css";
import { queryClient } from "./app/queryClient";
import { router } from "./app/router";
import { SignInAgain } from "./app/SignInAgain";
import { applyTheme, storedTheme } from "./app/theme";
import { Toasts } from "./ui/toasts";

applyTheme(storedTheme());

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <RouterProvider router={router} />
      <SignInAgain />
      <Toasts />
    </QueryClientProvider>
  </StrictMode>,
);
