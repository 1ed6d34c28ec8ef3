from phasescout.base.failures import by_cause


def test_a_cause_hides_only_the_numbers_that_differ():
    reasons = {
        0: "lost node 7",
        1: "status 3: diverged at -1.5e-3 of 10",
        2: "status 3: diverged at 0.25 of 10",
        3: "status 3: diverged at … of 10",
    }
    assert by_cause(reasons) == [("status 3: diverged at … of 10", [1, 2, 3]), ("lost node 7", [0])]
