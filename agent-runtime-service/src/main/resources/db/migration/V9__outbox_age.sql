alter table outbox add created_at timestamptz not null default now();
