-- What runs wait for: a person's answer to a request, or an agent's reply to a mail. Whoever closes a row, with an
-- answer or because its time is up, stores the input in the same statement, so only one of them counts.
create table waits (
    id        uuid primary key,
    position  bigint generated always as identity,
    run       uuid not null references runs on delete cascade,
    root      uuid not null,
    session   uuid not null,
    project   uuid not null,
    partition int not null,
    open      boolean not null default true,
    until     timestamptz not null,
    owner     text not null,
    roles     text[] not null,
    -- Whether its run was begun by a person's sign-in, and not by a key in their name.
    signed_in boolean not null,
    request   json,
    time_out  json not null
);
create index waits_by_run on waits (run);
create index waits_by_end on waits (until) where open;
create index waits_for_people on waits (project, position) where open and request is not null;

-- The messages with an idempotency key that were taken as answers, so that a repeat neither answers again nor starts a run.
create table replies (
    id          uuid primary key,
    request     uuid not null references waits on delete cascade,
    run         uuid not null,
    last_event  int not null,
    fingerprint text not null
);
create index replies_by_request on replies (request);

-- What has been committed and is yet to leave: tasks' results and webhooks.
create table outbox (
    position    bigint generated always as identity primary key,
    project     uuid not null,
    partition   int not null,
    tries       int not null default 0,
    -- Null once it is out of tries: a dead letter.
    due         timestamptz default '-infinity',
    carrier     text not null,
    destination text not null,
    key         text,
    payload     json not null,
    failure     text,
    failed_at   timestamptz
);
create index outbox_dead on outbox (project, position) where due is null;
create index outbox_to_send on outbox (position) where due is not null;
