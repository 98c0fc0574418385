"""The lobby: profiles, queues, the referee and the rankings."""
