-- A row is written in its sender's commit, and is due until the post office has carried out its delivery or recall.
create table mail (
    id           uuid primary key,
    position     bigint generated always as identity,
    home         uuid not null references sessions on delete cascade,
    root         uuid not null,
    project      uuid not null,
    partition    int not null,
    thread       uuid not null,
    in_reply_to  uuid,
    -- Null if a person wrote it.
    from_session uuid,
    to_run       uuid,
    sent_at      timestamptz not null default now(),
    -- Its place in its owner's mailbox, once it is filed there.
    number       int,
    read_at      timestamptz,
    -- From one agent to another, and not a reply: what limits.mails counts.
    counted      boolean not null,
    due          boolean not null,
    recalled     boolean not null,
    owner        text not null,
    sender       text not null,
    recipient    text not null,
    subject      text not null,
    body         text not null,
    -- Set on all mail to or from a person: what a search looks in.
    searchable   text,
    error        json,
    delivery     json
);
create index mail_by_home on mail (home);
create index mail_by_root on mail (root, position);
create index mail_by_thread on mail (thread, position);
create index mail_among_agents on mail (project, owner, position) where searchable is null and id = thread;
create index mail_due on mail (partition) where due;
create index mail_by_mailbox on mail (project, owner, number) where searchable is not null;

-- Filing holds this row until it commits, so a reader who has seen a number has missed no lower one.
create table mailboxes (
    project     uuid not null,
    owner       text not null,
    last_number int not null,
    primary key (project, owner)
);

-- The idempotency keys under which people have sent mail.
create table mail_keys (
    id          uuid primary key,
    mail        uuid not null unique references mail on delete cascade,
    fingerprint text not null
);
