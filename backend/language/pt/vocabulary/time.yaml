# Words for debts, spans of time and the calendar. Accents and case do not matter.

# The states of a bill.
bills:
  overdue: >-
    vencido, vencida, vencidos, vencidas, atrasado, atrasada, atrasados, atrasadas, em atraso, de atraso,
    já venceu, já venceram
  upcoming: a vencer, por vencer, para vencer, vincendo, vincendos, vincendas, ainda não venceu, ainda não venceram
  open: >-
    em aberto, pendente, pendentes, falta receber, faltam receber, falta pagar, faltam pagar, vou receber,
    vamos receber, temos que pagar, tenho que pagar, devemos, devo, estamos devendo
  owes: deve, devem, devendo, dívida, dívidas, devedor, devedores, saldo devedor
  defaults: inadimplente, inadimplentes, inadimplência
  bands: >-
    faixa de atraso, faixas de atraso, faixa de vencimento, faixas de vencimento, tempo de atraso, aging,
    idade da dívida, faixa de dias de atraso
# What a stored status says of a bill, and the words of a date on which one was settled.
statuses:
  unpaid: >-
    aberto, pendente, atraso, vencimento, inadimplente, protestado, parcial, parcialmente, aguardando, unpaid,
    cartório, cobrança
  paid: pago, recebido, baixa, baixado, baixada, compensado
  void: cancelado, estornado, renegociado, renegociada, isento, isenta, void
# In a column of one table, these tell bills to pay from bills to receive.
directions: pagar, receber, apagar, areceber, receita, despesa, entrada, saída, crédito, débito, p, r, c, d
# The words of a date by which something is to happen.
deadlines: vencimento, previsão, prazo, limite, prometida, prometido, estimada, estimated, required, promised, expected

cues:
  stopped: >-
    parou de, pararam de, deixou de, deixaram de
  idle: sumido, sumidos, sumida, sumidas, sumiu, sumiram, parado, parados, parada, paradas, inativo, inativos
  never_again: >-
    não voltou, não voltaram, não voltou a, não voltaram a, não voltou mais, não voltaram mais, nunca mais,
    não retornou, não retornaram, nunca mais voltou, nunca mais voltaram, e pararam, e parou,
    e sumiram, e sumiu
  after: depois que
  first_time: pela primeira vez
  newcomer: novo, nova, novos, novas
  late: >-
    com atraso, em atraso, atrasado, atrasada, atrasados, atrasadas, fora do prazo, depois do prazo,
    após o prazo, depois do prazo previsto, depois do previsto
  on_time: no prazo, dentro do prazo, em dia, sem atraso
  duration: >-
    prazo médio, levamos, demoramos, demorando, levando, se passam, se passaram, dias de atraso,
    média de atraso, média de dias, dias médios, média de dias de atraso, quantos dias de atraso, quantos dias de prazo,
    quantos dias de antecedência
# Beside a span of time these only say that it is the usual one.
usually: costuma, costumam, costumamos, serem

parts:
  weekday: dia da semana, dias da semana, dia de semana
  hour: hora, horário, horários, hora do dia, horas do dia, que horas, faixa de horário
  week: semana, semanas
  quarter: trimestre, trimestres
  semester: semestre, semestres
  day_number: dia do mês, dias do mês
series:
  hour: hora a hora
  week: semanal, semanais, semanalmente, semana a semana
  quarter: trimestral, trimestrais, trimestralmente, trimestre a trimestre
  semester: semestral, semestrais, semestralmente, semestre a semestre
# By their numbers in SQL, where Sunday is 0.
weekdays:
  "0": domingo, domingos
  "1": segunda, segundas, segunda feira, segundas feiras
  "2": terça, terças, terça feira, terças feiras
  "3": quarta, quartas, quarta feira, quartas feiras
  "4": quinta, quintas, quinta feira, quintas feiras
  "5": sexta, sextas, sexta feira, sextas feiras
  "6": sábado, sábados
  "06": fim de semana, fins de semana, final de semana, finais de semana
  "12345": dias de semana, de segunda a sexta, durante a semana
# From the first hour up to, and without, the second.
times_of_day:
  0-6: de madrugada, na madrugada
  6-12: de manhã, pela manhã, na parte da manhã
  12-18: à tarde, de tarde, pela tarde, na parte da tarde
  18-24: à noite, de noite, pela noite
