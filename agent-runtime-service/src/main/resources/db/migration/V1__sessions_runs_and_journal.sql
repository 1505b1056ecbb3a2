-- JSON columns are json and not jsonb, which would reorder keys and respell numbers that belong to other people.

create table sessions (
    id          uuid primary key,
    -- A named session that is deleted comes back under the same id. This tells a replica that its copy is of the old one.
    incarnation bigint generated always as identity,
    project     uuid not null,
    owner       text not null,
    session_key text,
    title       text not null,
    -- Set on an agent's side of a mail thread, which goes when the session that the mail came from does.
    thread      uuid,
    parent      uuid references sessions on delete cascade,
    -- The run stored last. Unlike a look at the runs, it is current for a statement that has waited for this row.
    last_run    uuid,
    created_at  timestamptz not null default now(),
    updated_at  timestamptz not null default now()
);
create index sessions_by_owner on sessions (project, owner, updated_at, id) where thread is null;
create index sessions_by_project on sessions (project) where thread is not null;
create index sessions_by_parent on sessions (parent) where parent is not null;

-- A run's row is its message in the inbox while it is queued, and from then on a summary of its part of the journal.
create table runs (
    id           uuid primary key,
    position     bigint generated always as identity,
    session      uuid not null references sessions on delete cascade,
    project      uuid not null,
    partition    int not null,
    revision     int not null,
    first_seq    int,
    last_seq     int,
    last_event   int not null default 0,
    created_at   timestamptz not null default now(),
    ended_at     timestamptz,
    owner        text not null,
    status       text not null default 'queued',
    -- Queued and not held, or with a step in flight. Indexed in place of status, so that starting a run does not touch an index.
    active       boolean not null default true,
    -- It has a place among its project's active runs, or has had one. Until then it is behind another of its session, or held.
    admitted     boolean not null,
    -- It is next in its session, and waits for a place.
    held         boolean not null,
    -- It has failed, and another run has taken up its work.
    retried      boolean not null default false,
    -- For a run that mail has begun, the run on whose account it works.
    root         uuid,
    -- A caller has cancelled it, so no more mail is delivered on its account.
    stopped      boolean not null default false,
    agent        text not null,
    title        text not null,
    fingerprint  text not null,
    task_id      text,
    result_topic text,
    assignment   json,
    metadata     json,
    output       json,
    usage        json not null,
    waiting_for  json,
    error        json
);
create index runs_by_session on runs (session, position);
create index runs_by_owner on runs (project, owner, position);
create index runs_by_root on runs (root) where root is not null;
create index runs_active on runs (project, admitted, partition) where active;
create index runs_queued on runs (project, held, (task_id is not null), position) where not admitted and ended_at is null;
create index runs_unended on runs (session, position) where ended_at is null;

-- The ids of runs whose session was deleted lately, so that a command or task that is delivered again does not redo them.
create table deleted_runs (
    id uuid primary key,
    at timestamptz not null default now()
);
create index deleted_runs_by_age on deleted_runs (at);

-- One row holds the records of one decision. The key is the fence: of two replicas that write a session, one fails.
create table journal (
    session uuid not null references sessions on delete cascade,
    seq     int not null,
    format  int not null,
    at      timestamptz not null default now(),
    records json not null,
    primary key (session, seq)
);

create table snapshots (
    session uuid primary key references sessions on delete cascade,
    seq     int not null,
    format  int not null,
    memory  json not null
);

-- Inputs for a run under way. A row is deleted in the transaction that journals it.
create table inbox (
    position  bigint generated always as identity primary key,
    session   uuid not null references sessions on delete cascade,
    partition int not null,
    name      text not null,
    input     json not null,
    unique (session, name)
);

-- The projects whose tasks are not to be started.
create table pauses (
    project uuid primary key,
    since   timestamptz not null default now()
);

create table replicas (
    id      text primary key,
    seen_at timestamptz not null
);
