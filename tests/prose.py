"""Prose in other languages, written for the tests by a language model."""

GERMAN = (
    "Als wir im Herbst in die kleine Stadt zogen, kannte ich dort keinen Menschen. Die Wohnung lag "
    "über einer Bäckerei, und schon um vier Uhr roch das ganze Haus nach Brot. Meine Mutter fand "
    "das herrlich, aber ich konnte wochenlang nicht schlafen. Deshalb begann ich, morgens am "
    "Fenster zu sitzen und die Leute zu zählen, die zum Bahnhof gingen. Es waren fast immer "
    "dieselben. Ein alter Mann trug jeden Tag einen Schirm, obwohl es nie regnete. Eine Frau las "
    "im Gehen und stieß trotzdem nirgends an. Ich gab ihnen Namen und dachte mir aus, wohin sie "
    "wohl fuhren. Erst im Winter wagte ich es, den Mann zu grüßen. Er blieb stehen, sah mich "
    "lange an und sagte dann, dass er mich natürlich längst bemerkt habe. Von da an wartete er "
    "manchmal unten, bis ich die Treppe herunterkam, und wir gingen ein Stück zusammen.",
    "Der Garten meiner Großeltern war nicht groß, doch er kam mir damals endlos vor. Hinter dem "
    "Schuppen wuchsen Brennnesseln, die niemand ausreißen durfte, weil die Schmetterlinge sie "
    "brauchten. Mein Großvater erklärte mir das jedes Jahr von neuem, und ich tat jedes Jahr so, "
    "als hätte ich es vergessen. Wenn es heiß wurde, stellte er eine Wanne unter den Birnbaum. "
    "Darin saß ich bis zum Abend, während er die Zeitung las und über die Regierung schimpfte. "
    "Später habe ich oft versucht, mich an seine Stimme zu erinnern. Es gelingt mir allerdings "
    "nur, wenn irgendwo Wasser in einen Eimer läuft. Das Haus ist inzwischen verkauft, und die "
    "neuen Besitzer haben den Baum gefällt. Ich nehme es ihnen nicht übel, denn er war krank und "
    "hätte ohnehin nicht mehr lange gestanden. Trotzdem fahre ich seitdem einen anderen Weg, "
    "wenn ich in der Gegend bin.",
    "In der Schule galt ich als faul, was nicht ganz falsch war. Ich machte meine Aufgaben im "
    "Bus und verließ mich darauf, dass mich niemand aufrufen würde. Das ging gut, bis wir eine "
    "Lehrerin bekamen, die sich alles merkte. Sie wurde nie laut, sondern stellte einfach "
    "dieselbe Frage noch einmal und wartete. Diese Stille war schlimmer als jede Strafe. Nach "
    "ein paar Wochen fing ich also an zu lernen, zunächst nur aus Angst. Dabei merkte ich "
    "jedoch, dass mir die Sache Freude machte. Ich lieh mir Bücher aus, von denen ich kaum die "
    "Hälfte verstand, und erzählte beim Essen davon, bis mein Bruder den Tisch verließ. Heute "
    "unterrichte ich selbst. Wenn ein Kind nicht antwortet, zähle ich leise bis zwanzig, und "
    "meistens reicht das auch. Bedankt habe ich mich bei ihr leider nie, obwohl ich es mir oft "
    "vorgenommen hatte.",
    "Im letzten Sommer wollten wir mit dem Rad ans Meer fahren. Wir hatten alles geplant, sogar "
    "die Pausen, aber schon am zweiten Tag brach eine Speiche. Im nächsten Dorf gab es keine "
    "Werkstatt, nur einen Bauern, der uns in seiner Scheune schlafen ließ. Weil es dann drei "
    "Tage regnete, blieben wir einfach dort und halfen ihm beim Füttern. Das Meer haben wir "
    "nicht mehr gesehen. Und doch sprechen wir von keiner Reise so oft wie von dieser, "
    "vielleicht gerade deshalb, weil nichts so kam, wie wir es uns gedacht hatten.",
)
FRENCH = (
    "Quand nous sommes arrivés dans la petite ville, je n'y connaissais personne. L'appartement se "
    "trouvait au-dessus d'une boulangerie, et toute la maison sentait le pain dès quatre heures. "
    "Ma mère trouvait cela merveilleux, mais je ne dormais plus. C'est pourquoi j'ai commencé à "
    "compter les gens qui allaient à la gare. C'étaient presque toujours les mêmes, et je leur "
    "donnais des noms. Un vieil homme portait chaque jour un parapluie, bien qu'il ne plût "
    "jamais."
)
SPANISH = (
    "Cuando llegamos a la pequeña ciudad, yo no conocía a nadie. El piso estaba encima de una "
    "panadería, y toda la casa olía a pan desde las cuatro. A mi madre le parecía maravilloso, "
    "pero yo no podía dormir. Por eso empecé a contar a las personas que iban a la estación. "
    "Eran casi siempre las mismas, y yo les ponía nombres. Un hombre mayor llevaba todos los "
    "días un paraguas, aunque no llovía nunca, y una mujer leía mientras caminaba sin tropezar "
    "con nada."
)
ITALIAN = (
    "Quando siamo arrivati nella piccola città, non conoscevo nessuno. L'appartamento si trovava "
    "sopra un forno, e tutta la casa profumava di pane già alle quattro. Mia madre lo trovava "
    "meraviglioso, ma io non riuscivo a dormire. Per questo ho cominciato a contare le persone che "
    "andavano alla stazione. Erano quasi sempre le stesse, e io davo loro dei nomi. Un vecchio "
    "portava ogni giorno un ombrello, anche se non pioveva mai."
)
