-- For the state of the operator's budgets. The next sweep sums the days again.
truncate summed_days, daily_sums;
alter table daily_sums add operator_pays boolean not null;
